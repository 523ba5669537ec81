"""Determinization: dealing the unseen tiles at random, consistently with all that one seat knows.

This is Markov chain Monte Carlo over the assignments of tiles to slots, which inference.py describes.

Invariants:
- Every tile is in one slot, and never in one that rules it out. There is no rejection sampling: the first
  deal is found by bipartite matching, and each later one by rotating tiles round a cycle of slots.
- A cycle is as likely to be proposed as its reverse, and is accepted by the Metropolis rule. So each deal
  that allows the history is equally likely, unless a bot weighs hands by how well they explain the moves.
- A cycle may be of any length, because swaps alone cannot reach every deal.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from random import Random
from typing import NamedTuple

from p2pdomino.rules.moves import DRAW
from p2pdomino.rules.play.inference import HandConstraints
from p2pdomino.rules.play.position import Position
from p2pdomino.rules.tiles import Tile, tiles_of

_EXTEND_CYCLE = 0.3  # the chance that a cycle takes in one more slot
_BURN_IN_PER_SLOT, _LEAST_BURN_IN = 12, 100  # steps


class Sample(NamedTuple):
    """One determinization: every hand, as a bit set, and the boneyard."""

    hands: tuple[int, ...]
    boneyard: tuple[Tile, ...]  # shuffled, if any of it may be drawn
    drawn: Tile | None  # by the seat in turn, just now


class _Slot(NamedTuple):
    seat: int
    ruled_out: int
    doubted: int


class Sampler:
    """A Markov chain over the deals. `seat` holds `hand`; a watcher is None.

    `weights` gives by seat the likelihood of each hand, and `doubt` the relative odds of a doubted tile.
    """

    def __init__(
        self,
        position: Position,
        seat: int | None,
        hand: int,
        constraints: Sequence[HandConstraints],
        rng: Random,
        weights: Sequence[Mapping[int, float] | None] | None = None,
        doubt: float = 1,
    ) -> None:
        self._position, self._seat, self._hand, self._rng = position, seat, hand, rng
        self._unseen = position.unplayed & ~hand
        # The boneyard is one more seat.
        self._weights = [*(weights or [None] * position.players), None]
        self._weighed = weights is not None
        self._doubt = doubt
        self._use(constraints)
        self.restart()

    def _use(self, constraints: Sequence[HandConstraints]) -> None:
        position, opener = self._position, self._position.opener
        # The tiles that must go to one seat: those that it laid from an unknown slot, and the one called.
        own = [0 if seat == self._seat else sum(known.laid) for seat, known in enumerate(constraints)]
        if opener:
            own[opener.seat] |= opener.tile.bit & self._unseen
        self._tiles_to_deal = every = self._unseen | sum(own)
        self._slots = []
        for seat, known in enumerate(constraints):
            others = sum(own) ^ own[seat]
            if seat == self._seat:  # after `View.after`, it may have drawn a tile that it has not seen
                self._slots += [_Slot(seat, others, 0)] * (position.counts[seat] - self._hand.bit_count())
            else:
                rows = zip(known.ruled_out, known.doubted, strict=True)
                self._slots += [_Slot(seat, never & every | others, doubted) for never, doubted in rows]
        self.in_hands = len(self._slots)
        self._slots += [_Slot(position.players, sum(own), 0)] * position.boneyard

    def deals(self, thinning: int, burn_in: int, chain_length: int) -> Iterator[Sample]:
        """Endless samples, `thinning` steps apart. Each chain discards its first `burn_in` samples."""
        while True:
            self.step(thinning * burn_in)
            for _ in range(chain_length):
                self.step(thinning)
                yield self.sample()
            self.restart()

    def restart(self) -> None:
        """Start a new chain, from an independent deal."""
        tiles = _match(self._slots, self._tiles_to_deal, self._rng)
        if tiles is None:
            # Someone broke the rules, which a sealed table learns only at the audit.
            self._use([HandConstraints([0] * count, [0] * count) for count in self._position.counts])
            tiles = _match(self._slots, self._tiles_to_deal, self._rng)
        assert tiles is not None
        self._tiles, self._hands = tiles, [0] * len(self._weights)
        for slot, tile in zip(self._slots, tiles, strict=True):
            self._hands[slot.seat] |= tile.bit & self._unseen

    def burn_in(self) -> None:
        # Where each slot rules out all that the next does, the matching has already chosen evenly.
        bans = sorted({slot.ruled_out for slot in self._slots}, reverse=True)
        if any(lighter & ~heavier for heavier, lighter in pairwise(bans)):
            self.step(_BURN_IN_PER_SLOT * self.in_hands + _LEAST_BURN_IN)

    def step(self, tries: int) -> None:
        """Propose this many cycles."""
        slots, tiles, random = self._slots, self._tiles, self._rng.random
        in_hands, count = self.in_hands, len(slots)
        for _ in range(tries if in_hands else 0):
            first = here = int(random() * in_hands)
            cycle = [first]
            while (there := int(random() * count)) not in cycle and not tiles[here].bit & slots[there][1]:
                cycle.append(here := there)
                if random() >= _EXTEND_CYCLE:
                    if not tiles[here].bit & slots[first][1]:
                        self._rotate(cycle)
                    break

    def _rotate(self, cycle: list[int]) -> None:
        """Pass each tile on to the next slot of the cycle, if the Metropolis rule agrees."""
        slots, tiles, before, unseen = self._slots, self._tiles, self._hands, self._unseen
        hands, odds = before.copy(), 1.0
        taken = tiles[cycle[-1]].bit
        for slot in cycle:
            seat, _, doubted = slots[slot]
            given = tiles[slot].bit
            hands[seat] ^= (given | taken) & unseen
            if doubted:
                odds *= self._doubt ** (bool(taken & doubted) - bool(given & doubted))
            taken = given
        if self._weighed:
            for seat, weight in enumerate(self._weights):
                if weight is not None and hands[seat] != before[seat]:
                    odds *= weight[hands[seat]] / weight[before[seat]]
        if odds >= 1 or self._rng.random() < odds:
            self._hands, tile = hands, tiles[cycle[-1]]
            for slot in cycle:
                tiles[slot], tile = tile, tiles[slot]

    def sample(self) -> Sample:
        """The chain's current deal."""
        position, hands = self._position, self._hands[:-1]
        if self._seat is not None:
            hands[self._seat] |= self._hand
        boneyard = self._tiles[self.in_hands :]
        if position.drawable:
            self._rng.shuffle(boneyard)
        drawn = None
        if position.log[-1:] == [(position.turn, DRAW)]:
            dealt = zip(self._slots, self._tiles, strict=True)
            drawn = {slot.seat: tile for slot, tile in dealt}.get(position.log[-1][0])
        return Sample(tuple(hands), tuple(boneyard), drawn)


def _match(slots: Sequence[_Slot], bits: int, rng: Random) -> list[Tile] | None:
    """A tile for each slot: at random, the most constrained first, and by augmenting paths if that fails."""
    free, held = list(tiles_of(bits)), dict[int, Tile]()

    def fill(slot: int, tried: set[int]) -> bool:
        nonlocal bits
        ruled_out = slots[slot].ruled_out
        if bits & ~ruled_out:
            while free[index := int(rng.random() * len(free))].bit & ruled_out:
                pass
            held[slot] = free.pop(index)
            bits ^= held[slot].bit
            return True
        tried.add(slot)
        for other, tile in list(held.items()):
            if other not in tried and not tile.bit & ruled_out and fill(other, tried):
                held[slot] = tile
                return True
        return False

    hardest_first = sorted(range(len(slots)), key=lambda slot: -slots[slot].ruled_out.bit_count())
    if all(fill(slot, set()) for slot in hardest_first):
        return [held[slot] for slot in range(len(slots))]
    return None
