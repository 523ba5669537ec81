"""Guessing the deal: hands that agree with all that has been seen, the likelier ones more often.

Invariants:
- Every unseen tile is in one place, in a hand or in the boneyard, and never in one that rules it out. No deal
  is made and then thrown away: the first is found by matching, and each later one by swapping tiles.
- Swaps are accepted by the Metropolis rule, so deals come up in proportion to how well they explain the moves
  seen. Swaps alone cannot reach every deal, so the walk starts afresh now and then.
- A player is taken to be one of two kinds, and their moves tell which: one always lays their heaviest tile,
  and the other leans towards sound habits but may do anything. So no legal move makes a deal impossible.
"""

from collections.abc import Iterator, Sequence
from math import exp
from random import Random
from typing import NamedTuple

from p2pdomino.bots.evidence import Choice, Clues
from p2pdomino.bots.habits import habits_of
from p2pdomino.rules import Position, Tile
from p2pdomino.rules.tiles import tiles_of

_HEAVIEST_FIRST = 0.4  # the share of opponents who play so, before any move is seen
_SLACK = 5.0  # a move with this much less appeal is made e times less often
_WHIM = 0.02  # the chance that any move keeps, however poor it looks
_DOUBT = 0.1  # how often a player draws or passes by choice with a tile that fits
_CHOICES = 6  # how many of a player's last choices are weighed
_SWAPS = 0.7  # tried between two deals, for each tile in the other hands
_SETTLING = 5  # deals skipped after a fresh start
_WALK = 32  # deals between fresh starts


class Guess(NamedTuple):
    hands: tuple[int, ...]
    boneyard: tuple[Tile, ...]  # shuffled, and empty when nothing may be drawn


class _Likelihood(dict[int, float]):
    """How well each hand that a seat might hold now explains its choices."""

    def __init__(self, choices: Sequence[Choice], unseen: int, heaviest_first: float) -> None:
        self._heaviest_first = heaviest_first
        self._choices = []
        since = 0
        for position, made in reversed(choices[-_CHOICES:]):
            assert made.tile is not None and position.turn is not None
            since |= made.tile.bit
            habits = habits_of(position, position.turn)
            others = []
            for move in position.moves_for(unseen | since, None):
                if move.tile is not None and move is not made:
                    others.append(
                        (move.tile.bit, move.tile.weight - made.tile.weight, *habits.at(position, move))
                    )
            self._choices.append((since, habits.at(position, made), others))

    def __missing__(self, hand: int) -> float:
        heavy, sound = self._heaviest_first, 1 - self._heaviest_first
        for since, (fixed, each, kin), others in self._choices:
            held = hand | since
            made = fixed + each * (held & kin).bit_count()
            equals, odds = 1, 1.0
            for bit, heavier, fixed, each, kin in others:
                if held & bit:
                    odds += exp((fixed + each * (held & kin).bit_count() - made) / _SLACK)
                    if heavier > 0:
                        heavy = 0
                    elif not heavier:
                        equals += 1
            heavy /= equals
            sound *= _WHIM + (1 - _WHIM) / odds
        self[hand] = heavy + sound
        return heavy + sound


class _Place(NamedTuple):
    seat: int
    ruled_out: int
    doubted: int


class Guesser:
    """Endless guesses for the seat in turn, which holds `hand`."""

    def __init__(self, position: Position, hand: int, clues: Sequence[Clues], chance: Random) -> None:
        assert position.turn is not None
        self._seat, self._hand, self._chance = position.turn, hand, chance
        self._unseen = position.unplayed & ~hand
        self._drawing = position.drawable > 0
        team = position.team_of(self._seat)
        # The boneyard is one more seat, of which nothing is known.
        clues = [*clues, Clues([0] * position.boneyard, [0] * position.boneyard)]
        self._likelihoods = [
            _Likelihood(known.choices, self._unseen, 0 if seat in team else _HEAVIEST_FIRST)
            if known.choices
            else None
            for seat, known in enumerate(clues)
        ]
        self._places = [
            _Place(seat, ruled_out, doubted)
            for seat, known in enumerate(clues)
            if seat != self._seat
            for ruled_out, doubted in zip(known.ruled_out, known.doubted, strict=True)
        ]
        self._in_hands = len(self._places) - position.boneyard
        self.swaps = int(_SWAPS * self._in_hands) + 2

    def __iter__(self) -> Iterator[Guess]:
        while True:
            tiles = _match(self._places, self._unseen, self._chance)
            hands = [0] * len(self._likelihoods)
            hands[self._seat] = self._hand
            for place, tile in zip(self._places, tiles, strict=True):
                hands[place.seat] |= tile.bit
            self._swap(tiles, hands, self.swaps * _SETTLING)
            for _ in range(_WALK):
                self._swap(tiles, hands, self.swaps)
                boneyard = tiles[self._in_hands :] if self._drawing else []
                self._chance.shuffle(boneyard)
                yield Guess(tuple(hands[:-1]), tuple(boneyard))

    def _swap(self, tiles: list[Tile], hands: list[int], tries: int) -> None:
        places, likelihoods, random = self._places, self._likelihoods, self._chance.random
        in_hands, count = self._in_hands, len(places)
        for _ in range(tries):
            here, there = int(random() * in_hands), int(random() * count)
            giver, giver_never, giver_doubted = places[here]
            taker, taker_never, taker_doubted = places[there]
            given, taken = tiles[here].bit, tiles[there].bit
            if given & taker_never or taken & giver_never:
                continue
            odds = 1.0
            if giver_doubted or taker_doubted:
                before = bool(given & giver_doubted) + bool(taken & taker_doubted)
                odds = _DOUBT ** (bool(taken & giver_doubted) + bool(given & taker_doubted) - before)
            both = given | taken
            if giver != taker:
                if (likelihood := likelihoods[giver]) is not None:
                    odds *= likelihood[hands[giver] ^ both] / likelihood[hands[giver]]
                if (likelihood := likelihoods[taker]) is not None:
                    odds *= likelihood[hands[taker] ^ both] / likelihood[hands[taker]]
            if odds >= 1 or random() < odds:
                tiles[here], tiles[there] = tiles[there], tiles[here]
                hands[giver] ^= both
                hands[taker] ^= both


def _match(places: Sequence[_Place], unseen: int, chance: Random) -> list[Tile]:
    """A tile for each place, by augmenting paths."""
    free = list(tiles_of(unseen))
    chance.shuffle(free)
    held: dict[int, Tile] = {}

    def fill(place: int, tried: set[int]) -> bool:
        _, ruled_out, doubted = places[place]
        for unwanted in ruled_out | doubted, ruled_out:
            for tile in free:
                if not tile.bit & unwanted:
                    free.remove(tile)
                    held[place] = tile
                    return True
        tried.add(place)
        for other, tile in list(held.items()):
            if other not in tried and not tile.bit & ruled_out and fill(other, tried):
                held[place] = tile
                return True
        return False

    unfilled = [place for place in range(len(places)) if not fill(place, set())]
    # Places stay unfilled only if someone broke the rules, which a sealed table learns at the audit.
    held.update(zip(unfilled, free, strict=True))
    return [held[place] for place in range(len(places))]
