"""What an attentive player remembers of a round. It comes from one seat's view, so it gives nothing away."""

from collections import Counter
from functools import lru_cache

from p2pdomino.phrases import Phrase, all_of, joined, phrase, sentences, template
from p2pdomino.rules import DRAW, PASS, WILD, Move, View
from p2pdomino.words import moves
from p2pdomino.words.retracing import retraced
from p2pdomino.words.voice import Voice

Section = tuple[Phrase, list[Phrase]]
TITLE = phrase("The round so far")
_YOU = {PASS: template("You passed on {halves}."), DRAW: template("You drew on {halves}.")}
_THEY = {PASS: template("{name} passed on {halves}."), DRAW: template("{name} drew on {halves}.")}


@lru_cache(maxsize=8)
def remembered(view: View, voice: Voice) -> list[Section]:
    """Headed lists. The moves are the last of them, newest first."""
    steps = list(retraced(view, 0))
    stuck: dict[tuple[int, Move], set[int]] = {}
    for before, (seat, move), _ in steps:
        if move.tile is None and (needed := {end.needs for end in before.ends if end.needs is not None}):
            stuck.setdefault((seat, move), set()).update(needed)
    told = [moves.moved(played, voice, before) for before, played, _ in steps]
    passes = [
        sentences(*(_stuck(seat, move, stuck[seat, move], voice) for move in acts))
        for seat in range(view.players)
        if (acts := [move for move in (PASS, DRAW) if (seat, move) in stuck])
    ]
    return [
        (phrase("Tiles that you have not seen, by number"), [_unseen(view, voice)]),
        (phrase("Passes and draws"), passes or [phrase("Nobody has passed or drawn on a number.")]),
        (phrase("The moves, newest first"), told[::-1] or [phrase("Nobody has moved in this round yet.")]),
    ]


def _stuck(seat: int, move: Move, halves: set[int], voice: Voice) -> Phrase:
    told = (_YOU if seat == voice.you else _THEY)[move]
    return told(name=voice.names[seat], halves=all_of(map(voice.half, sorted(halves))))


def _unseen(view: View, voice: Voice) -> Phrase:
    counts = Counter(half for tile in view.unseen for half in {tile.high, tile.low})
    halves = {half for tile in view.rules.tiles for half in (tile.high, tile.low)}
    ordered = sorted(halves, key=lambda half: (half == WILD, half))
    if voice.spoken:
        return joined((joined((voice.half(half), counts[half]), ": ") for half in ordered), "; ")
    return joined((f"[{half}]\u00a0{counts[half]}" for half in ordered), "   ")
