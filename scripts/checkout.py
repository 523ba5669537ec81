"""The checkout's own venv, which is made when it is first needed. Usage: checkout.py EXTRAS"""

import os
import signal
import subprocess
import sys
from pathlib import Path

import mo_files
import page_files

ROOT = Path(__file__).resolve().parent.parent
VENV = Path(os.environ.get("P2PDOMINO_VENV") or ROOT / ".venv").absolute()
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
NEEDS = ROOT / "pyproject.toml"


def ready(extras: str) -> None:
    """Brings the venv, the compiled translations and the page up to date."""
    if sys.version_info < (3, 11):  # noqa: UP036 (nothing has checked it yet)
        sys.exit("p2pdomino needs Python 3.11 or later.")
    _install(extras)
    if mo_files.stale():
        _step(PYTHON, mo_files.__file__)
    page_files.build_if_stale()


def _install(extras: str) -> None:
    """Installs again whenever what it needs has changed, or the checkout has been moved or cleaned."""
    stamp, wanted = VENV / f"installed{extras}", bytes(ROOT) + NEEDS.read_bytes()
    # An install fetches the page's tools, also on a machine without npm.
    has_page = page_files.has_tools() or not page_files.is_stale()
    if PYTHON.exists() and has_page and stamp.exists() and stamp.read_bytes() == wanted:
        return
    print(f"Setting up {VENV}; this happens once.", file=sys.stderr)
    if not (PYTHON.exists() and PYTHON.with_stem("pip").exists()):
        _step(sys.executable, "-m", "venv", VENV)
    # With Babel at hand, a changed translation needs no new install.
    packages = "Babel", "-e", f"{ROOT}{extras}"
    _step(PYTHON, "-m", "pip", "install", "-q", "--disable-pip-version-check", *packages)
    stamp.write_bytes(wanted)


def become_python(*arguments: str) -> None:
    command = [str(PYTHON), *arguments]
    if sys.platform != "win32":
        os.execv(PYTHON, command)
    # Windows cannot replace a process, so this one waits, and leaves the keys to the other.
    for key in (signal.SIGINT, signal.SIGBREAK):
        signal.signal(key, lambda *_: None)
    sys.exit(subprocess.call(command))


def _step(*command: object) -> None:
    if code := subprocess.call(list(map(str, command)), stdin=subprocess.DEVNULL, stdout=sys.stderr):
        sys.exit(code)


if __name__ == "__main__":
    ready(sys.argv[1])
