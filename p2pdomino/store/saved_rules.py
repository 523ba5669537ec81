"""The rules files in the data folder."""

import re
from pathlib import Path

from p2pdomino.errors import BadInput
from p2pdomino.phrases import files as say
from p2pdomino.phrases.values import cause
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
        raise BadInput(say.BAD_RULES_NAME)
    path = home() / "rules" / f"{stem}.toml"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists():
            raise BadInput(say.RULES_NAME_TAKEN(name=stem))
        with path.open("x", encoding="utf-8") as file:
            file.write(rules.to_toml())
    except OSError as error:
        raise BadInput(say.RULES_NOT_SAVED(folder=shown(path.parent), cause=cause(error))) from None
    return path
