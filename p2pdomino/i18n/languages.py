"""The languages that there are, and which of them suits a list of wishes."""

import re
from collections.abc import Iterable
from typing import Final

# Each by its own name for itself.
LANGUAGES: Final = {"en": "English", "nl": "Nederlands", "nb": "Norsk", "es": "Español", "pt_BR": "Português"}
# What each calls the reader's own seat. A newcomer with such a name gets a number after it.
OWN_SEAT: Final = ("You", "Jij", "Du", "Tú", "Você")
# Made up, to show text that was never translated or does not fit. It is not offered to players.
PSEUDO: Final = "pseudo"

_BY_STEM = {code.partition("_")[0]: code for code in (*LANGUAGES, PSEUDO)} | {"no": "nb", "nn": "nb"}


def best_language(wishes: Iterable[str]) -> str | None:
    """The first that we have, of tags such as `nl`, `pt-PT`, `nn_NO.UTF-8` or `es;q=0.8`."""
    stems = (re.split(r"[-_.@;]", wish.strip().lower())[0] for wish in wishes)
    return next((_BY_STEM[stem] for stem in stems if stem in _BY_STEM), None)
