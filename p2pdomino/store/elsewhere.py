"""Data folders besides the user's own, to which a table was moved when that could not hold it."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

from p2pdomino.store.home import home

_ENOUGH_BYTES = 1_000_000
_MOST_OFFERED = 2


def data_folders() -> list[Path]:
    try:
        noted = (home() / "elsewhere").read_bytes().split(b"\n")
    except OSError:
        noted = []
    paths = (Path(os.fsdecode(line)) for line in noted if line and b"\0" not in line)
    return list(dict.fromkeys([home(), *paths]))


def note(folder: Path) -> None:
    """Remember a data folder. If there is no room even for this, `resume` needs the record's path."""
    with suppress(OSError), (home() / "elsewhere").open("ab") as file:
        file.write(b"\n" + os.fsencode(folder))


def places_with_room() -> tuple[str, ...]:
    """The user's home folder, and drives such as a memory stick."""
    import psutil  # Only a disk that fails pays for loading it.

    drives = (each.mountpoint for each in psutil.disk_partitions() if each.mountpoint != os.sep)
    found = []
    for place in (os.path.expanduser("~"), *drives):  # noqa: PTH111 (Path.home raises for an unknown user)
        with suppress(OSError):
            if (
                Path(place).is_dir()
                and os.access(place, os.W_OK)
                and shutil.disk_usage(place).free > _ENOUGH_BYTES
            ):
                found.append(place)
    return tuple(dict.fromkeys(found))[:_MOST_OFFERED]
