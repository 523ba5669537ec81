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
_DOUBT = 0.1  # how often a player draws or passes by choice with a tile that fits
_CHOICES = 6  # how many of a player's last choices are weighed
_SWAPS = 0.7  # tried between two deals, for each tile in the other hands
_SETTLING = 5  # deals skipped after a fresh start
_WALK = 32  # deals between fresh starts


class Guess(NamedTuple):
    hands: tuple[int, ...]
    boneyard: list[Tile]  # in no useful order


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
            sound /= odds
        self[hand] = heavy + sound
        return heavy + sound


def guesses(position: Position, hand: int, clues: Sequence[Clues], chance: Random) -> Iterator[Guess]:
    """Endless guesses for the seat in turn, which holds `hand`."""
    unseen = position.unplayed & ~hand
    team = next(team for team in position.plan.rules.teams(position.players) if position.turn in team)
    # The boneyard is one more seat, of which nothing is known.
    clues = [*clues, Clues([0] * position.boneyard, [0] * position.boneyard)]
    likelihoods = [
        _Likelihood(known.choices, unseen, 0 if seat in team else _HEAVIEST_FIRST) if known.choices else None
        for seat, known in enumerate(clues)
    ]
    places = [
        (seat, ruled_out, doubted)
        for seat, known in enumerate(clues)
        if seat != position.turn
        for ruled_out, doubted in zip(known.ruled_out, known.doubted, strict=True)
    ]
    in_hands = len(places) - position.boneyard
    swaps = int(_SWAPS * in_hands) + 2
    while True:
        tiles = _match(places, unseen, chance)
        hands = [hand if seat == position.turn else 0 for seat in range(len(clues))]
        for (seat, _, _), tile in zip(places, tiles, strict=True):
            hands[seat] |= tile.bit
        _swap(places, in_hands, tiles, hands, likelihoods, swaps * _SETTLING, chance)
        for _ in range(_WALK):
            _swap(places, in_hands, tiles, hands, likelihoods, swaps, chance)
            yield Guess(tuple(hands[:-1]), tiles[in_hands:])


def _match(places: Sequence[tuple[int, int, int]], unseen: int, chance: Random) -> list[Tile]:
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


def _swap(
    places: Sequence[tuple[int, int, int]],
    in_hands: int,
    tiles: list[Tile],
    hands: list[int],
    likelihoods: Sequence[_Likelihood | None],
    tries: int,
    chance: Random,
) -> None:
    random, count = chance.random, len(places)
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
