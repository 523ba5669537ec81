"""The board model for trees. There are too many states to cache, so this repeats `TreeLayout`'s rules."""

from collections.abc import Sequence
from typing import NamedTuple

from p2pdomino.bots.heuristic import suit
from p2pdomino.bots.master.fast_state import BoardModel, FastState, Lay, miss_probability
from p2pdomino.rules import WILD, Move, Position, Rules
from p2pdomino.rules.ends import end_at, fitting
from p2pdomino.rules.layouts.base import Layout
from p2pdomino.rules.layouts.tree import LATER_WAITS, TreeLayout
from p2pdomino.rules.tiles import HALVES, bits_of, tiles_of


class TreeState(NamedTuple):
    """A tree, as the numbers that its tips show."""

    fits: int
    tips: tuple[int, ...]
    waiting: int = 0  # what the waiting double shows, if it needs any tiles
    needs: int = 0
    arms: int = 0  # the tips that it grows once it has them


class TreeModel(BoardModel):
    FEATURES = (
        "pips shed",
        "pips shed, for each tile by which the next player is ahead",
        "pips shed, when the next player has one tile",
        "wild halves given up",
        "the same, for each tile by which the next player is ahead",
        "the same, for each wild tile that is kept",
        "leaves a wild end",
        "a double",
        "the pips of a double",
        "a double, for each tile that is left",
        "holds the double of the suit that it covers",
        "holds the double of the suit that it opens",
        "own doubles that fit no tip",
        "unseen doubles that fit a tip, in suits that the hand lacks",
        "the last own tile of the suit that it covers",
        "two or more own tiles of that suit are left",
        "unseen tiles of the suit that it opens",
        "unseen tiles that it shuts out",
        "own tiles that it shuts out, by the number that it covers",
        "starts a wait",
        "starts a wait: own tiles of that suit",
        "the wait will come back, and the hand lacks its suit",
        "a wait goes on, and no own tile fits it",
        "the chance that the next player cannot follow",
        "the one tile that is left fits a tip",
    )

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self._fit = fit = rules.parts.shape.fit
        self._wilds = bits_of(filter(rules.is_wild, rules.tiles))
        self._fits = [fitting(half, fit) for half in HALVES]
        self._suits = [suit(rules, half) for half in HALVES]
        self._double_suits = [(tiles & self.doubles, tiles) for tiles in self._suits if tiles]
        self._naturals = [
            self._fits[half] if half == WILD else self._suits[half] & self._fits[half] for half in HALVES
        ]
        self._known: list[dict[int, tuple[Lay, ...]]] = [{} for _ in HALVES]

    def board_of(self, layout: Layout) -> TreeState:
        assert isinstance(layout, TreeLayout)
        tips = tuple(end.shows for end in layout.tips)
        if layout.waiting is None:
            return self._open(tips)
        shows = layout.ends[0].shows
        arms = layout.shape.optional_arms if layout.waiting is layout.origins[0] else 0
        return TreeState(self._fits[shows], tips, shows, layout.needs, arms)

    def _open(self, tips: tuple[int, ...]) -> TreeState:
        fits, table = 0, self._fits
        for shows in tips:
            fits |= table[shows]
        return TreeState(fits, tips)

    def lays(self, board: TreeState, playable: int) -> tuple[Lay, ...]:
        """A wild half is tried on the oldest tip alone, since where it goes matters little."""
        lays: tuple[Lay, ...] = ()
        table = self._fits
        for shows in (board.waiting,) if board.needs else dict.fromkeys(board.tips):
            tiles, known, table = playable & table[shows], self._known[shows], self._naturals
            while tiles:
                bit = tiles & -tiles
                tiles ^= bit
                lays += known.get(bit) or self._cache_lays(shows, bit)
        return lays

    def _cache_lays(self, shows: int, bit: int) -> tuple[Lay, ...]:
        (tile,), lays = tiles_of(bit), []
        facts = self.rules.cost(tile), tile.is_double, self._fit.wildness(tile), 0
        for move in end_at("a", shows, self._fit).lays(bit):
            leaves = shows if tile.high == WILD else move.outward
            lays.append(Lay(bit, *facts, self._suits[shows], self._suits[leaves], move, (shows, leaves)))
        self._known[shows][bit] = found = tuple(lays)
        return found

    def after(self, board: TreeState, lay: Lay, unplayed: int) -> TreeState:
        (shows, leaves), (_, tips, _, needs, arms) = lay.to, board
        if needs:
            tips, needs = (*tips, leaves), needs - 1
            if not needs:
                tips += (shows,) * arms
        else:
            at = tips.index(shows)
            tips = tips[:at] + tips[at + 1 :]
            if lay.double:
                shows, needs, arms = leaves, LATER_WAITS, 0
            else:
                tips += (leaves,)
        if needs and unplayed & self._fits[shows]:
            return TreeState(self._fits[shows], tips, shows, needs, arms)
        return self._open(tips)

    def lay_of(self, position: Position, move: Move) -> Lay:
        shows = next(end.shows for end in position.layout.ends if end.name == move.end)
        return next(lay for lay in self._cache_lays(shows, move.bit) if lay.move.outward == move.outward)

    def features(self, state: FastState, hand: int, lays: Sequence[Lay]) -> list[tuple[float, ...]]:
        _, tips, _, needs, _ = state.board
        unseen, doubles, table = state.unplayed & ~hand, self.doubles, self._fits
        following = (state.turn + 1) % len(state.counts)
        pool, none = miss_probability(state, following, unseen)
        kept, theirs = hand.bit_count() - 1, state.counts[following]
        behind = max(-3, min(3, kept + 1 - theirs))
        once = twice = 0  # the tiles that fit a tip, and those that fit two
        for shows in tips:
            twice |= once & table[shows]
            once |= table[shows]
        lacking = sum([double for double, tiles in self._double_suits if not hand & tiles])
        rows: list[tuple[float, ...]] = []
        for bit, cost, double, wild, _, covered, opened, _, (shows, leaves) in lays:
            left = hand ^ bit
            starts, spare = double and not needs, (left & covered).bit_count()
            then = table[leaves] | (once if needs else twice | once & ~table[shows])
            shut_out, waits = once & ~then, starts or needs > 1
            fits = table[shows] if waits else then
            feared = lacking | (0 if spare else covered) | (0 if left & opened else opened)
            rows.append(
                (
                    cost,
                    cost * behind,
                    cost * (theirs == 1),
                    wild,
                    wild * behind,
                    wild and (left & self._wilds).bit_count(),
                    leaves == WILD,
                    double,
                    double * cost,
                    double * kept,
                    left & covered & doubles != 0,
                    left & opened & doubles != 0,
                    (left & doubles & ~then).bit_count(),
                    (unseen & doubles & then & feared).bit_count(),
                    not spare,
                    spare > 1,
                    (unseen & opened).bit_count(),
                    (unseen & shut_out).bit_count(),
                    shut_out and (left & shut_out).bit_count() * shows,
                    starts,
                    starts and min(spare, 3),
                    (starts or needs > 2) and not spare,
                    waits and not left & fits,
                    none ** (pool & fits).bit_count(),
                    kept == 1 and left & then != 0,
                )
            )
        return rows
