"""Trees, as the numbers that their tips show. There are too many to chart, so this follows `TreeLayout`."""

from collections.abc import Sequence
from typing import NamedTuple

from p2pdomino.bots.habits import suit
from p2pdomino.bots.master.sketch import Ground, Lay, Sketch, chance_of_none
from p2pdomino.rules import WILD, Move, Position, Rules
from p2pdomino.rules.ends import end_at, fitting
from p2pdomino.rules.layouts.base import Layout
from p2pdomino.rules.layouts.tree import _LATER_WAITS, TreeLayout
from p2pdomino.rules.tiles import HALVES, bits_of, tiles_of


class Crown(NamedTuple):
    fits: int
    tips: tuple[int, ...]
    waiting: int = 0  # what the waiting double shows, if it needs any tiles
    needs: int = 0
    arms: int = 0  # the tips that it grows once it has them


class Branches(Ground):
    TRAITS = (
        "pips shed",
        "wild halves given up",
        "the last wild tile",
        "leaves a wild end",
        "own tiles of the suit that it opens",
        "own tiles of the suit that it covers",
        "opens a number that did not show",
        "own doubles that this lets in",
        "unseen tiles that this lets in",
        "unseen tiles that it shuts out",
        "holds the double of the suit that it covers",
        "a double",
        "starts a wait",
        "a wait goes on, and no own tile fits it",
        "a wait goes on, and only wild own tiles fit it",
        "the chance that the next player cannot follow",
        "the chance that they would need a wild tile",
        "own tiles left that fit no tip",
        "starts a wait: the chance that the next player cannot follow twice",
        "pips shed, for each tile by which the next player is ahead",
        "a wild tile, for each tile by which the next player is ahead",
    )

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self._fit = fit = rules._parts.shape.fit
        self._wilds = bits_of(filter(rules.is_wild, rules.tiles))
        self._fits = [fitting(half, fit) for half in HALVES]
        self._suits = [suit(rules, half) for half in HALVES]
        self._naturals = [
            self._fits[half] if half == WILD else self._suits[half] & self._fits[half] for half in HALVES
        ]
        self._known: list[dict[int, tuple[Lay, ...]]] = [{} for _ in HALVES]

    def spot_of(self, layout: Layout) -> Crown:
        assert isinstance(layout, TreeLayout)
        tips = tuple(end.shows for end in layout.tips)
        if layout.waiting is None:
            return self._open(tips)
        shows = layout.ends[0].shows
        arms = layout.shape.optional_arms if layout.waiting is layout.sprouts[0] else 0
        return Crown(self._fits[shows], tips, shows, layout.needs, arms)

    def _open(self, tips: tuple[int, ...]) -> Crown:
        fits, table = 0, self._fits
        for shows in tips:
            fits |= table[shows]
        return Crown(fits, tips)

    def lays(self, spot: Crown, playable: int) -> tuple[Lay, ...]:
        """A wild half is tried on the oldest tip alone, since where it goes matters little."""
        lays: tuple[Lay, ...] = ()
        table = self._fits
        for shows in (spot.waiting,) if spot.needs else dict.fromkeys(spot.tips):
            tiles, known, table = playable & table[shows], self._known[shows], self._naturals
            while tiles:
                bit = tiles & -tiles
                tiles ^= bit
                lays += known.get(bit) or self._chart(shows, bit)
        return lays

    def _chart(self, shows: int, bit: int) -> tuple[Lay, ...]:
        (tile,), lays = tiles_of(bit), []
        facts = self.rules.cost(tile), tile.is_double, self._fit.wildness(tile), 0
        for move in end_at("a", shows, self._fit).lays(bit):
            leaves = shows if tile.high == WILD else move.outward
            lays.append(Lay(bit, *facts, self._suits[shows], self._suits[leaves], move, (shows, leaves)))
        self._known[shows][bit] = found = tuple(lays)
        return found

    def after(self, spot: Crown, lay: Lay, unplayed: int) -> Crown:
        (shows, leaves), (_, tips, _, needs, arms) = lay.to, spot
        if needs:
            tips, needs = (*tips, leaves), needs - 1
            if not needs:
                tips += (shows,) * arms
        else:
            at = tips.index(shows)
            tips = tips[:at] + tips[at + 1 :]
            if lay.double:
                shows, needs, arms = leaves, _LATER_WAITS, 0
            else:
                tips += (leaves,)
        if needs and unplayed & self._fits[shows]:
            return Crown(self._fits[shows], tips, shows, needs, arms)
        return self._open(tips)

    def lay_of(self, position: Position, move: Move) -> Lay:
        assert move.tile is not None
        shows = next(end.shows for end in position.layout.ends if end.name == move.end)
        return next(lay for lay in self._chart(shows, move.tile.bit) if lay.move.outward == move.outward)

    def traits(self, sketch: Sketch, hand: int, lays: Sequence[Lay]) -> list[tuple[float, ...]]:
        _, tips, _, needs, _ = sketch.spot
        unseen, doubles, wilds, table = sketch.unplayed & ~hand, self.doubles, self._wilds, self._fits
        pool, none = chance_of_none(sketch, (sketch.turn + 1) % len(sketch.counts), unseen)
        odds = min((1 - none) / (none or 1), 3)
        behind = max(-3, min(3, hand.bit_count() - sketch.counts[sketch.turn + 1 - len(sketch.counts)]))
        once = twice = 0  # the tiles that fit a tip, and those that fit two
        for shows in tips:
            twice |= once & table[shows]
            once |= table[shows]
        rows: list[tuple[float, ...]] = []
        for bit, cost, double, wild, _, covered, opened, _, (shows, leaves) in lays:
            left, grown = hand ^ bit, table[leaves]
            starts = double and not needs
            then = grown | (once if needs else twice | once & ~table[shows])
            let_in, shut_out = then & ~once, once & ~then
            waits = starts or needs > 1
            fits = table[shows] if waits else then
            followers = (pool & fits).bit_count()
            blank = none**followers
            rows.append(
                (
                    cost,
                    wild,
                    wild and not left & wilds,
                    leaves == WILD,
                    (left & opened).bit_count(),
                    (left & covered).bit_count(),
                    let_in != 0,
                    (left & let_in & doubles).bit_count(),
                    (unseen & let_in).bit_count(),
                    (unseen & shut_out).bit_count(),
                    left & covered & doubles != 0,
                    double,
                    starts,
                    waits and not left & fits,
                    waits and not left & fits & ~wilds,
                    blank,
                    none ** (pool & fits & ~wilds).bit_count(),
                    (left & ~then).bit_count(),
                    starts and blank * (1 + followers * odds),
                    cost * behind,
                    wild * behind,
                )
            )
        return rows
