"""What people type, in their own language or in English: commands, and moves as they are spoken."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import dropwhile
from typing import Final, TypeVar

from p2pdomino.client.narration.perspective import ACTS, DOUBLE, HALF_WORDS, SIDES, Perspective
from p2pdomino.i18n import Phrase, phrase
from p2pdomino.i18n.translator import ENGLISH, Translator
from p2pdomino.rules import IllegalMove, Trains, View
from p2pdomino.rules.tiles import TILE_PATTERN

Meaning = TypeVar("Meaning")

COMMANDS: Final = {
    "help": phrase("help", context="command"),
    "hand": phrase("hand", context="command"),
    "ends": phrase("ends", context="command"),
    "last": phrase("last", context="command"),
    "history": phrase("history", context="command"),
    "table": phrase("table", context="command"),
    "players": phrase("players", context="command"),
    "scores": phrase("scores", context="command"),
    "rules": phrase("rules", context="command"),
    "hint": phrase("hint", context="command"),
    "say": phrase("say", context="command"),
    "start": phrase("start", context="command"),
    "add": phrase("add", context="command"),
    "level": phrase("level", context="command"),
    "remove": phrase("remove", context="command"),
    "swap": phrase("swap", context="command"),
    "rematch": phrase("rematch", context="command"),
    "carry": phrase("carry on", context="command"),
    "pause": phrase("pause", context="command"),
    "unpause": phrase("unpause", context="command"),
    "adjourn": phrase("adjourn", context="command"),
    "save": phrase("save", context="command"),
    "finish": phrase("finish", context="command"),
    "give": phrase("give", context="command"),
    "decline": phrase("decline", context="command"),
    "bot": phrase("bot", context="command"),
    "appoint": phrase("appoint", context="command"),
    "allow": phrase("allow", context="command"),
    "sit": phrase("sit", context="command"),
    "change": phrase("change", context="command"),
    "memory": phrase("memory", context="command"),
    "sort": phrase("sort", context="command"),
    "shift": phrase("shift", context="command"),
    "review": phrase("review", context="command"),
    "practice": phrase("practice", context="command"),
    "undo": phrase("undo", context="command"),
    "wait": phrase("wait", context="command"),
    "quit": phrase("quit", context="command"),
}
STEPS: Final = {
    "back": phrase("back", context="command"),
    "round": phrase("round", context="command"),
    "all": phrase("all", context="command"),
    "hands": phrase("hands", context="command"),
}
"""For menus and the replay."""
SORTS: Final = {
    "suit": phrase("suit", context="sort by"),
    "weight": phrase("weight", context="sort by"),
    "number": phrase("number", context="sort by"),
    "run": phrase("run", context="sort by"),
}
_ALSO = {"practise": "practice", "?": "help", "chat": "say", "leave": "quit", "exit": "quit", "q": "quit"}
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
        for word in _words(language.say(text))
    }


def command_of(word: str, translator: Translator) -> str | None:
    """Its English name. A command of two words is known by its first."""
    firsts = {
        folded(language.say(text)).split()[0]: name
        for language in (ENGLISH, translator)
        for name, text in (COMMANDS | STEPS).items()
    }
    return (_ALSO | firsts).get(folded(word).rstrip(".!") or word)


def is_whole(line: str, command: str, translator: Translator) -> bool:
    """Whether a line that begins with this command has no other words."""
    words = _words(line)
    return len(words) == 1 or any(
        words == _words(each.say(COMMANDS[command])) for each in (ENGLISH, translator)
    )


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
    if act := vocabulary(ACTS, translator).get(text):
        return str(act)
    tile, rest = _tile_first(text, translator)
    if not (tile and rest):
        return tile or typed
    return f"{tile} on {_place(rest, _halves(translator), translator, view, perspective)}"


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
    if written := re.match(TILE_PATTERN, text):
        return written[0], _words(text[written.end() :])
    return _spoken_tile(_words(text), _halves(translator), translator)


def _words(text: str) -> list[str]:
    return re.findall(r"\w+|\*", folded(text))


def _spoken_tile(
    words: list[str], halves: Mapping[str, str], translator: Translator
) -> tuple[str, list[str]]:
    """Such as "eight five" or "double six", and the words after it."""
    doubling = vocabulary({True: DOUBLE.format(half="")}, translator)
    said, double = [], False
    for count, word in enumerate(words, 1):
        if word in halves:
            said.append(halves[word])
        elif not (double := word in doubling):
            break
        if len(said) == 2 or (said and double):
            return f"{said[0]}-{said[-1]}", words[count:]
    return "", []


def _place(
    words: Sequence[str],
    halves: Mapping[str, str],
    translator: Translator,
    view: View,
    perspective: Perspective,
) -> str:
    """The word that tells most: a player's name, a train or a side, and otherwise a number."""
    if isinstance(view.layout, Trains):
        names = {" ".join(_words(name)): f"t{seat}" for seat, name in enumerate(perspective.names)}
        if named := [name for name in names if name and f" {name} " in f" {' '.join(words)} "]:
            return names[max(named, key=len)]
        places = vocabulary(_TRAINS, translator)
    else:
        places = {word: str(SIDES[end]) for word, end in vocabulary(SIDES, translator).items()}
        places |= {"top": "up", "bottom": "down"}
    for known in (places, halves):
        if found := [known[word] for word in words if word in known]:
            return found[-1]
    return words[-1]
