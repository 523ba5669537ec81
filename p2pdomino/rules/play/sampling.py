"""Dealing the unseen tiles again, in a way that agrees with all that one seat knows.

Invariants:
- Every tile is in one place, and never in one that rules it out. No deal is made and then thrown away: the
  first is found by matching, and each later one by passing tiles round a ring of places.
- A ring is as likely to be tried as its reverse, and is accepted by the Metropolis rule. So each deal that
  allows the history is equally likely, unless a bot weighs hands by how well they explain the moves.
- A ring may be of any length, because swaps alone cannot reach every deal.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from random import Random
from typing import NamedTuple

from p2pdomino.rules.moves import DRAW
from p2pdomino.rules.play.evidence import Clues
from p2pdomino.rules.play.position import Position
from p2pdomino.rules.tiles import Tile, tiles_of

_LONGER = 0.3  # the chance that a ring takes in one more place
_MIXING, _LEAST_MIXING = 12, 100  # rings tried to forget the first deal: for each place in a hand, and more


class Sample(NamedTuple):
    hands: tuple[int, ...]
    boneyard: tuple[Tile, ...]  # shuffled, if any of it may be drawn
    drawn: Tile | None  # by the seat in turn, just now


class _Place(NamedTuple):
    seat: int
    ruled_out: int
    doubted: int


class Sampler:
    """A walk through the deals. `seat` holds `hand`; a watcher is None.

    `weights` gives by seat how likely each hand is, and `doubt` how likely a doubted tile is, beside another.
    """

    def __init__(
        self,
        position: Position,
        seat: int | None,
        hand: int,
        clues: Sequence[Clues],
        chance: Random,
        weights: Sequence[Mapping[int, float] | None] | None = None,
        doubt: float = 1,
    ) -> None:
        self._position, self._seat, self._hand, self._chance = position, seat, hand, chance
        self._unseen = position.unplayed & ~hand
        # The boneyard is one more seat.
        self._weights = [*(weights or [None] * position.players), None]
        self._weighed = weights is not None
        self._doubt = doubt
        self._use(clues)
        self.restart()

    def _use(self, clues: Sequence[Clues]) -> None:
        position, opener = self._position, self._position.opener
        # The tiles that must go to one seat: those that it laid from an unknown place, and the one called.
        own = [0 if seat == self._seat else sum(known.laid) for seat, known in enumerate(clues)]
        if opener:
            own[opener.seat] |= opener.tile.bit & self._unseen
        self._tiles_to_deal = every = self._unseen | sum(own)
        self._places = []
        for seat, known in enumerate(clues):
            others = sum(own) ^ own[seat]
            if seat == self._seat:  # after `View.after`, it may have drawn a tile that it has not seen
                self._places += [_Place(seat, others, 0)] * (position.counts[seat] - self._hand.bit_count())
            else:
                rows = zip(known.ruled_out, known.doubted, strict=True)
                self._places += [_Place(seat, never & every | others, doubted) for never, doubted in rows]
        self.in_hands = len(self._places)
        self._places += [_Place(position.players, sum(own), 0)] * position.boneyard

    def deals(self, swaps: int, settling: int, walk: int) -> Iterator[Sample]:
        """Endless, `swaps` apart. After each `walk` of them it starts afresh, and skips `settling`."""
        while True:
            self.walk(swaps * settling)
            for _ in range(walk):
                self.walk(swaps)
                yield self.sample()
            self.restart()

    def restart(self) -> None:
        """Go to a fresh deal, which owes nothing to the last."""
        tiles = _match(self._places, self._tiles_to_deal, self._chance)
        if tiles is None:
            # Someone broke the rules, which a sealed table learns only at the audit.
            self._use([Clues([0] * count, [0] * count) for count in self._position.counts])
            tiles = _match(self._places, self._tiles_to_deal, self._chance)
        assert tiles is not None
        self._tiles, self._hands = tiles, [0] * len(self._weights)
        for place, tile in zip(self._places, tiles, strict=True):
            self._hands[place.seat] |= tile.bit & self._unseen

    def mix(self) -> None:
        # Where each place rules out all that the next does, the matching has already chosen evenly.
        bans = sorted({place.ruled_out for place in self._places}, reverse=True)
        if any(lighter & ~heavier for heavier, lighter in pairwise(bans)):
            self.walk(_MIXING * self.in_hands + _LEAST_MIXING)

    def walk(self, tries: int) -> None:
        places, tiles, random = self._places, self._tiles, self._chance.random
        in_hands, count = self.in_hands, len(places)
        for _ in range(tries if in_hands else 0):
            first = here = int(random() * in_hands)
            ring = [first]
            while (there := int(random() * count)) not in ring and not tiles[here].bit & places[there][1]:
                ring.append(here := there)
                if random() >= _LONGER:
                    if not tiles[here].bit & places[first][1]:
                        self._turn(ring)
                    break

    def _turn(self, ring: list[int]) -> None:
        """Pass each tile on to the next place of the ring, if the Metropolis rule agrees."""
        places, tiles, before, unseen = self._places, self._tiles, self._hands, self._unseen
        hands, odds = before.copy(), 1.0
        taken = tiles[ring[-1]].bit
        for place in ring:
            seat, _, doubted = places[place]
            given = tiles[place].bit
            hands[seat] ^= (given | taken) & unseen
            if doubted:
                odds *= self._doubt ** (bool(taken & doubted) - bool(given & doubted))
            taken = given
        if self._weighed:
            for seat, weight in enumerate(self._weights):
                if weight is not None and hands[seat] != before[seat]:
                    odds *= weight[hands[seat]] / weight[before[seat]]
        if odds >= 1 or self._chance.random() < odds:
            self._hands, tile = hands, tiles[ring[-1]]
            for place in ring:
                tiles[place], tile = tile, tiles[place]

    def sample(self) -> Sample:
        """The deal that the walk is at."""
        position, hands = self._position, self._hands[:-1]
        if self._seat is not None:
            hands[self._seat] |= self._hand
        boneyard = self._tiles[self.in_hands :]
        if position.drawable:
            self._chance.shuffle(boneyard)
        drawn = None
        if position.log[-1:] == [(position.turn, DRAW)]:
            dealt = zip(self._places, self._tiles, strict=True)
            drawn = {place.seat: tile for place, tile in dealt}.get(position.log[-1][0])
        return Sample(tuple(hands), tuple(boneyard), drawn)


def _match(places: Sequence[_Place], bits: int, chance: Random) -> list[Tile] | None:
    """A tile for each place: by chance, the hardest places first, and by augmenting paths when that fails."""
    free, held = list(tiles_of(bits)), dict[int, Tile]()

    def fill(place: int, tried: set[int]) -> bool:
        nonlocal bits
        ruled_out = places[place].ruled_out
        if bits & ~ruled_out:
            while free[index := int(chance.random() * len(free))].bit & ruled_out:
                pass
            held[place] = free.pop(index)
            bits ^= held[place].bit
            return True
        tried.add(place)
        for other, tile in list(held.items()):
            if other not in tried and not tile.bit & ruled_out and fill(other, tried):
                held[place] = tile
                return True
        return False

    hardest_first = sorted(range(len(places)), key=lambda place: -places[place].ruled_out.bit_count())
    if all(fill(place, set()) for place in hardest_first):
        return [held[place] for place in range(len(places))]
    return None
