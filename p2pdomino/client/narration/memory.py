"""What an attentive player remembers of a round. It comes from one seat's view, so it gives nothing away."""

from collections import Counter
from functools import lru_cache

from p2pdomino.client.narration import moves
from p2pdomino.client.narration.perspective import Perspective
from p2pdomino.client.narration.retracing import retraced
from p2pdomino.i18n import Phrase, all_of, joined, phrase, sentences
from p2pdomino.rules import DRAW, PASS, WILD, Move, View

Section = tuple[Phrase, list[Phrase]]
TITLE = phrase("The round so far")
_YOU = {PASS: phrase("You passed on {halves}."), DRAW: phrase("You drew on {halves}.")}
_THEY = {PASS: phrase("{name} passed on {halves}."), DRAW: phrase("{name} drew on {halves}.")}


@lru_cache(maxsize=8)
def remembered(view: View, perspective: Perspective) -> list[Section]:
    """Headed lists. The moves are the last of them, newest first."""
    steps = list(retraced(view, 0))
    stuck: dict[tuple[int, Move], set[int]] = {}
    for before, (seat, move), _ in steps:
        if move.tile is None and (needed := {end.needs for end in before.ends if end.needs is not None}):
            stuck.setdefault((seat, move), set()).update(needed)
    told = [moves.moved(played, perspective, before) for before, played, _ in steps]
    passes = [
        sentences(*(_stuck(seat, move, stuck[seat, move], perspective) for move in acts))
        for seat in range(view.players)
        if (acts := [move for move in (PASS, DRAW) if (seat, move) in stuck])
    ]
    return [
        (phrase("Tiles that you have not seen, by number"), [_unseen(view, perspective)]),
        (phrase("Passes and draws"), passes or [phrase("Nobody has passed or drawn on a number.")]),
        (phrase("The moves, newest first"), told[::-1] or [phrase("Nobody has moved in this round yet.")]),
    ]


def _stuck(seat: int, move: Move, halves: set[int], perspective: Perspective) -> Phrase:
    told = (_YOU if seat == perspective.you else _THEY)[move]
    return told.format(name=perspective.names[seat], halves=all_of(map(perspective.half, sorted(halves))))


def _unseen(view: View, perspective: Perspective) -> Phrase:
    counts = Counter(half for tile in view.unseen for half in {tile.high, tile.low})
    halves = {half for tile in view.rules.tiles for half in (tile.high, tile.low)}
    ordered = sorted(halves, key=lambda half: (half == WILD, half))
    if perspective.spoken:
        return joined((joined((perspective.half(half), counts[half]), ": ") for half in ordered), "; ")
    return joined((f"[{half}]\u00a0{counts[half]}" for half in ordered), "   ")
