"""The board model for lines and crosses: a state graph, filled in from the engine as it is needed."""

from collections.abc import Hashable, Sequence
from functools import cached_property

from p2pdomino.bots.heuristic import suit
from p2pdomino.bots.master.fast_state import BoardModel, FastState, Lay, miss_probability
from p2pdomino.rules import Move, Position, Rules
from p2pdomino.rules.layouts.base import Layout
from p2pdomino.rules.layouts.cross import CrossLayout
from p2pdomino.rules.tiles import bits_of, tiles_of

_MID_ROUND = 9  # a number of moves at which no game pays for the opening


class LineState:
    """One set of ends, with a cache of the lays that lead on from it."""

    def __init__(self, model: "LineModel", layout: Layout) -> None:
        self._model, self.layout = model, layout
        self.fits = 0
        for end in layout.offered:
            self.fits |= end.fits
        self.by_tile: dict[int, tuple[Lay, ...]] = {}

    def cache_lays(self, bit: int) -> tuple[Lay, ...]:
        rules, lays = self._model.rules, []
        (tile,), in_play = tiles_of(bit), rules.parts.in_play
        # Ties go by this order, so it must not depend on which way round the state was first reached.
        for end in sorted(self.layout.offered, key=lambda end: repr(self.layout.effect(end))):
            for move in end.lays(bit) if bit & end.fits else ():
                layout = self.layout.copy().lay(move, 0, 0)
                earned = in_play.earned(layout, _MID_ROUND, 0, False) if in_play else ()
                facts = rules.cost(tile), tile.is_double, rules.is_wild(tile), sum(e[1] for e in earned)
                suits = suit(rules, end.shows), suit(rules, move.outward)
                lays.append(Lay(bit, *facts, *suits, move, self._model.board_of(layout)))
        self.by_tile[bit] = found = tuple(lays)
        return found

    @cached_property
    def scoring(self) -> tuple[int, int]:
        """The tiles that would score here, and those that would score more than is usual."""
        in_play = self._model.rules.parts.in_play
        assert in_play is not None
        lays = self._model.lays(self, self.fits & self._model.every_tile)
        some, more = ({lay.bit for lay in lays if lay.points > least} for least in (0, in_play.usual))
        return sum(some), sum(more)


class LineModel(BoardModel):
    FEATURES = (
        "pips shed",
        "a double",
        "a wild tile",
        "points scored",
        "own tiles that fit after it",
        "no own tile fits after it",
        "own tiles of the suit that it opens",
        "the last own tile of the suit that it covers",
        "holds the double of the suit that it opens",
        "holds the double of the suit that it covers",
        "unseen tiles that fit after it",
        "only own tiles fit an end",
        "the chance that the next player cannot follow",
        "the chance that the player opposite cannot",
        "the chance that the last player cannot",
        "fitting tiles in suits that the next player led",
        "fitting tiles in suits that the player opposite led",
        "fitting tiles in suits that the last player led",
        "pips to gain by blocking",
        "the chance that the next player cannot score",
        "the chance that they cannot score much",
        "own tiles that would score after it",
    )

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self.every_tile = bits_of(rules.tiles)
        self._states: dict[Hashable, LineState] = {}
        self._scores = rules.parts.in_play is not None

    def board_of(self, layout: Layout) -> LineState:
        key: Hashable = tuple(sorted(map(layout.effect, layout.ends)))  # type: ignore[type-var]
        if isinstance(layout, CrossLayout):
            key = key, layout.wants_hub, layout.sides and layout.hub, sum(layout.count)
        return self._states.get(key) or self._states.setdefault(key, LineState(self, layout.copy()))

    def layout_of(self, board: LineState) -> Layout:
        return board.layout

    def lays(self, board: LineState, playable: int) -> tuple[Lay, ...]:
        lays: tuple[Lay, ...] = ()
        known = board.by_tile
        while playable:
            bit = playable & -playable
            playable ^= bit
            lays += known.get(bit) or board.cache_lays(bit)
        return lays

    def after(self, board: LineState, lay: Lay, unplayed: int) -> LineState:
        return lay.to  # type: ignore[no-any-return]

    def lay_of(self, position: Position, move: Move) -> Lay:
        to = self.board_of(position.layout.copy().lay(move, 0, 0))
        return next(lay for lay in self.lays(self.board_of(position.layout), move.bit) if lay.to is to)

    def features(self, state: FastState, hand: int, lays: Sequence[Lay]) -> list[tuple[float, ...]]:
        seat, led, players = state.turn, state.led, len(state.counts)
        unseen, doubles, scores = state.unplayed & ~hand, self.doubles, self._scores
        following = (seat + 1) % players
        next_pool, next_none = miss_probability(state, following, unseen)
        next_led = led[following] & next_pool
        far_pool = last_pool = far_led = last_led = 0
        far_none = last_none = 1.0
        if players > 2:
            last_pool, last_none = miss_probability(state, seat - 1, unseen)
            last_led = led[seat - 1] & last_pool
        if players > 3:
            far_pool, far_none = miss_probability(state, seat - 2, unseen)
            far_led = led[seat - 2] & far_pool
        rows: list[tuple[float, ...]] = []
        for bit, cost, double, wild, points, covered, opened, _, to in lays:
            left, fits = hand ^ bit, to.fits
            mine, theirs = left & fits, unseen & fits
            some, more = to.scoring if scores else (0, 0)
            rows.append(
                (
                    cost,
                    double,
                    wild,
                    points,
                    mine.bit_count(),
                    not mine,
                    (left & opened).bit_count(),
                    not left & covered,
                    left & opened & doubles != 0,
                    left & covered & doubles != 0,
                    theirs.bit_count(),
                    (left & opened != 0 and not unseen & opened)
                    or (mine & ~opened != 0 and not theirs & ~opened),
                    next_none ** (next_pool & fits).bit_count(),
                    far_none ** (far_pool & fits).bit_count(),
                    last_none ** (last_pool & fits).bit_count(),
                    (next_led & fits).bit_count(),
                    (far_led & fits).bit_count(),
                    (last_led & fits).bit_count(),
                    0 if mine or theirs else self._lighter_by(state, left, unseen),
                    next_none ** (next_pool & some).bit_count(),
                    next_none ** (next_pool & more).bit_count(),
                    (left & some).bit_count(),
                )
            )
        return rows

    def _lighter_by(self, state: FastState, hand: int, unseen: int) -> float:
        """By how many pips the rivals' hands should outweigh ours if the round were blocked now."""
        rules, counts = self.rules, state.counts
        average = sum(map(rules.cost, tiles_of(unseen))) / unseen.bit_count()
        theirs = counts[(state.turn + 1) % len(counts)]
        if rules.parts.drawing.drains:
            theirs += state.drawable
        if len(rules.teams(len(counts))) < len(counts):
            theirs += counts[state.turn - 1] - counts[state.turn - 2]
        return average * theirs - sum(map(rules.cost, tiles_of(hand)))
