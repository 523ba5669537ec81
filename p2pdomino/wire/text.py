"""People's text, made inert. The host cleans it and so does every guest: the host is only a peer."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from p2pdomino.wire.limits import NAME_LENGTH

# Persian and emoji need the two joiners; every other invisible character goes.
_JOINERS = "\u200c\u200d"
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"
_MARKS_IN_A_ROW = 4
# Cyrillic and Greek letters, and digits, that pass for Latin letters in a terminal.
_LOOK_ALIKES = str.maketrans("аеорсухіјѕкмнтвαεορικνχτ01i", "aeopcyxljskmhtbaeoplkvxtoll")


def clean(text: str, length: int) -> str:
    """One line of at most `length` characters, with no control or direction character."""
    spaced = (" " if c.isspace() or c in _BLANK_LETTERS else c for c in text[: length * 8])
    visible = "".join(c for c in spaced if c in _JOINERS or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
    kept: list[str] = []
    marks = 0
    for character in unicodedata.normalize("NFC", visible):
        marks = marks + 1 if character in _JOINERS or unicodedata.category(character)[0] == "M" else 0
        if marks <= _MARKS_IN_A_ROW:
            kept.append(character)
    return " ".join("".join(kept).split())[:length].strip(" " + _JOINERS)


def clean_title(text: str) -> str:
    """A table's or a game's name: room for a player's name and a few words."""
    return clean(text, 2 * NAME_LENGTH)


def seat_name(wanted: str, taken: Iterable[str]) -> str:
    """A clean name that can be told from the others: a second Ann becomes "Ann 2"."""
    stem = clean(wanted, NAME_LENGTH)
    if not _looks(stem):
        stem = "Player"
    # Screens call the reader's own seat "You".
    seen = {_looks(name) for name in (*taken, "You")}
    name, number = stem, 1
    while _looks(name) in seen:
        number += 1
        name = f"{stem[: NAME_LENGTH - len(str(number)) - 1].rstrip()} {number}"
    return name


@lru_cache(maxsize=512)
def _looks(name: str) -> str:
    folded = unicodedata.normalize("NFKC", name).casefold().translate(_LOOK_ALIKES)
    return "".join(c for c in folded if unicodedata.category(c)[0] in "LNPS")
