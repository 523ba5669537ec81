"""Compiles each language's .po file to the .mo file that the program reads. Usage: mo_files.py

The build hook and `checkout.py` use this before anything is installed, so only compiling needs Babel.

Invariant: a .mo file has the modification time of the .po file that it was compiled from.
"""

import os
import sys
from datetime import datetime
from pathlib import Path

FOLDER = Path(__file__).resolve().parents[1] / "p2pdomino/i18n/locale"


def stale(folder: Path = FOLDER) -> list[Path]:
    """The .po files that have changed since they were compiled, or never were."""
    pairs = ((po, po.with_suffix(".mo")) for po in sorted(folder.glob("*.po")))
    return [po for po, mo in pairs if not mo.exists() or mo.stat().st_mtime_ns != po.stat().st_mtime_ns]


def read(po: Path):
    from babel.messages.pofile import PoFileError, read_po

    with po.open("rb") as file:
        try:
            return read_po(file, abort_invalid=True)
        except (PoFileError, UnicodeError) as error:
            sys.exit(f"{po}: {error}")


def compile_stale(folder: Path = FOLDER) -> None:
    for po in stale(folder):
        from babel.messages.mofile import write_mo

        status, catalog = po.stat(), read(po)
        catalog.creation_date = datetime(2000, 1, 1)  # not today's, so that builds are reproducible
        # Other programs may be reading the old file, or compiling too.
        draft = po.with_suffix(f".{os.getpid()}.mo")
        with draft.open("wb") as file:
            write_mo(file, catalog)
        os.utime(draft, ns=(status.st_atime_ns, status.st_mtime_ns))
        draft.replace(po.with_suffix(".mo"))


def pytest_configure() -> None:
    """pyproject.toml makes this module a plugin, so that no test reads a stale translation."""
    compile_stale()


if __name__ == "__main__":
    compile_stale()
