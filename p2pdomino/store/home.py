"""This user's data folder and default name."""

import getpass
import os
from contextlib import suppress
from pathlib import Path

import platformdirs

from p2pdomino.store.files import expanded
from p2pdomino.wire.limits import NAME_LENGTH
from p2pdomino.wire.text import clean


def home() -> Path:
    chosen = os.environ.get("P2PDOMINO_HOME")
    return expanded(chosen) if chosen else platformdirs.user_data_path("p2pdomino", appauthor=False)


def data_folders() -> list[Path]:
    """The user's own, and then those to which a table was moved when that could not hold it."""
    try:
        noted = (home() / "elsewhere").read_bytes().split(b"\n")
    except OSError:
        noted = []
    paths = (Path(os.fsdecode(line)) for line in noted if line and b"\0" not in line)
    return list(dict.fromkeys([home(), *paths]))


def note_data_folder(folder: Path) -> None:
    """Remember a data folder. If there is no room even for this, `resume` needs the record's path."""
    with suppress(OSError), (home() / "elsewhere").open("ab") as file:
        file.write(b"\n" + os.fsencode(folder))


def saved_text(file: str) -> str:
    """A small file in the data folder. Empty if it is missing or out of reach."""
    try:
        return (home() / file).read_text("utf-8-sig", "replace")
    except OSError:
        return ""


def save_choice(file: str, text: str) -> None:
    """On a read-only disk the choice lasts for this run only."""
    with suppress(OSError):
        home().mkdir(mode=0o700, parents=True, exist_ok=True)
        (home() / file).write_text(f"{text}\n", encoding="utf-8")


def saved_name() -> str | None:
    """What this person has chosen to be called, if they have."""
    return clean(saved_text("name"), NAME_LENGTH) or None


def own_name() -> str:
    return saved_name() or login_name()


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
