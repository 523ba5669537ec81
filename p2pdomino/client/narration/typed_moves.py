"""Moves as people type them, in their own language or in English."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import dropwhile, product
from typing import TypeVar

from p2pdomino.client.narration.perspective import ACTS, DOUBLE, HALF_WORDS, SIDES, Perspective
from p2pdomino.i18n import Phrase, all_of, phrase
from p2pdomino.i18n.translator import ENGLISH, Translator
from p2pdomino.rules import IllegalMove, Trains, View
from p2pdomino.rules.tiles import TILE_PATTERN

Meaning = TypeVar("Meaning")

_LEAD_IN = phrase("play plays lay open opens with the", context="any of these words may come before a tile")
_TRAINS = {
    "mine": phrase("my mine me own your", context="any of these words names your own train"),
    "mexican": phrase("mexican", context="any of these words names the Mexican train"),
}


def folded(text: str) -> str:
    """Capitals and accents make no difference to what is typed."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return " ".join("".join(letter for letter in letters if not unicodedata.combining(letter)).split())


def vocabulary(words: Mapping[Meaning, Phrase], translator: Translator) -> dict[str, Meaning]:
    """What each typed word means. Where the reader's word is also an English one, the reader's counts."""
    return {
        word: meaning
        for language in (ENGLISH, translator)
        for meaning, text in words.items()
        for synonym in language.synonyms(text)
        for word in words_of(synonym)
    }


def notation(typed: str, translator: Translator, view: View | None, perspective: Perspective) -> str:
    """A move as the engine reads it. What is not understood comes back as it is, for the engine to refuse."""
    if view is None or "@" in typed:
        return typed
    with suppress(IllegalMove):
        return str(view.judge(typed))
    text = folded(typed).rstrip(".!")
    for move in view.legal_moves:
        if text == folded(translator.say(perspective.way(move, view))):
            return str(move)
    for language, (act, word) in product((translator, ENGLISH), ACTS.items()):
        if text in map(folded, language.synonyms(word)):
            return str(act)
    tile, rest = _tile_first(text, translator)
    if not (tile and rest):
        return tile or typed
    return f"{tile} on {_place(rest, translator, view, perspective)}"


def named_tile(typed: str, translator: Translator) -> str:
    """In the notation; empty if the text does not begin with a tile."""
    return _tile_first(folded(typed), translator)[0]


def lead_ins(translator: Translator) -> set[str]:
    return vocabulary({True: _LEAD_IN}, translator).keys() - _halves(translator).keys()


def _halves(translator: Translator) -> dict[str, str]:
    halves = {word: str(half) for word, half in vocabulary(HALF_WORDS, translator).items()}
    return halves | {half: half for half in halves.values()}


def _tile_first(text: str, translator: Translator) -> tuple[str, list[str]]:
    text = " ".join(dropwhile(lead_ins(translator).__contains__, text.split()))
    said, rest = _spoken_tile(words_of(text), translator)
    if not said and (written := re.match(TILE_PATTERN, text)):
        return written[0], words_of(text[written.end() :])
    return said, rest


def words_of(text: str) -> list[str]:
    return re.findall(r"\w+|\*", folded(text))


def _spoken_tile(words: list[str], translator: Translator) -> tuple[str, list[str]]:
    """Such as "eight five", "eight and five" or "double six", and the words after it."""
    halves, doubling = _halves(translator), vocabulary({True: DOUBLE.format(half="")}, translator)
    between = vocabulary({True: all_of(("", ""))}, translator)
    said, double = list[str](), False
    for count, word in enumerate(words, 1):
        if word in halves:
            said.append(halves[word])
        elif said and word in between:
            continue
        elif not (double := word in doubling):
            break
        if len(said) == 2 or (said and double):
            return f"{said[0]}-{said[-1]}", words[count:]
    return "", []


def _place(words: Sequence[str], translator: Translator, view: View, perspective: Perspective) -> str:
    """The word that tells most: a player's name, a train or a side, and otherwise a number."""
    if isinstance(view.layout, Trains):
        names = {" ".join(words_of(name)): f"t{seat}" for seat, name in enumerate(perspective.names)}
        if named := [name for name in names if name and f" {name} " in f" {' '.join(words)} "]:
            return names[max(named, key=len)]
        places = vocabulary(_TRAINS, translator)
    else:
        places = {word: str(SIDES[end]) for word, end in vocabulary(SIDES, translator).items()}
        places |= {"top": "up", "bottom": "down"}
    for known in (places, _halves(translator)):
        if found := [known[word] for word in words if word in known]:
            return found[-1]
    return words[-1]
