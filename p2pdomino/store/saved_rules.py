"""The rules files in the data folder."""

import re
from pathlib import Path

from p2pdomino.errors import BadInput
from p2pdomino.i18n import phrase
from p2pdomino.i18n.values import cause
from p2pdomino.rules import Rules
from p2pdomino.store.files import shown
from p2pdomino.store.home import home
from p2pdomino.wire.text import clean

FILE_NAME_LENGTH = 40


def rules_files() -> list[Path]:
    return sorted((home() / "rules").glob("*.toml"))


def save_rules(rules: Rules, name: str) -> Path:
    """A file that is there already is never replaced."""
    stem = clean(name, FILE_NAME_LENGTH).removesuffix(".toml") or rules.game
    if not re.fullmatch(r"\w[\w '-]*", stem):
        raise BadInput(phrase("A name for rules can have letters, digits, spaces and dashes."))
    path = home() / "rules" / f"{stem}.toml"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists():
            why = phrase("There are saved rules called {name} already. Type another name.", name=stem)
            raise BadInput(why)
        with path.open("x", encoding="utf-8") as file:
            file.write(rules.to_toml())
    except OSError as error:
        why = phrase("The rules could not be saved in {folder}: {cause}.")
        raise BadInput(why.format(folder=shown(path.parent), cause=cause(error))) from None
    return path
