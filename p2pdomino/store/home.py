"""This user's data folder and default name."""

import getpass
import os
from pathlib import Path

import platformdirs

from p2pdomino.store.files import expanded
from p2pdomino.wire.limits import NAME_LENGTH
from p2pdomino.wire.text import clean


def home() -> Path:
    chosen = os.environ.get("P2PDOMINO_HOME")
    return expanded(chosen) if chosen else platformdirs.user_data_path("p2pdomino", appauthor=False)


def saved_name() -> str | None:
    """What this person has chosen to be called, if they have."""
    try:
        return clean((home() / "name").read_text("utf-8", "replace"), NAME_LENGTH) or None
    except OSError:
        return None


def save_name(name: str) -> None:
    home().mkdir(parents=True, exist_ok=True)
    (home() / "name").write_text(name, "utf-8")


def first_run() -> bool:
    """True once, and never for somebody who has chosen a name, or where the asking could not be noted."""
    if saved_name():
        return False
    try:
        home().mkdir(parents=True, exist_ok=True)
        (home() / "welcomed").touch(exist_ok=False)
    except OSError:
        return False
    return True


def login_name() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):
        return "Player"
