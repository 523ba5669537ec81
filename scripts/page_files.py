"""Builds the page with esbuild, into the files that the program serves. Usage: page_files.py

The build hook and `checkout.py` use this before anything is installed, so it needs only the standard library.
npm fetches the tools once. esbuild is a program of its own, so later builds need no Node.js and no network.

Invariant: `STAMP` holds a digest of all that the files beside it were built from, and is written last.
"""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
SOURCE, BUILT = ROOT / "p2pdomino/faces/web/page", ROOT / "p2pdomino/faces/web/built"
STAMP = BUILT / "digest"
LOCK, TOOLS = ROOT / "scripts/page/package-lock.json", ROOT / "scripts/page/node_modules"
COPIED = {
    "index.html": SOURCE / "index.html",
    "icon.svg": SOURCE / "icon.svg",
    "tweetnacl.LICENSE": TOOLS / "tweetnacl/LICENSE",
}
# The oldest that page/gate.js lets in.
BROWSERS = "chrome68,firefox98,safari15.4"
BUILDS = (
    ("main.js", "main.css", f"--target={BROWSERS}"),
    ("gate.js", "--target=es5"),
)


def _digest() -> str:
    digest = hashlib.sha256()
    for file in (Path(__file__), LOCK, *sorted(SOURCE.rglob("[!.]*.*"))):
        digest.update(file.name.encode() + file.read_bytes())
    return digest.hexdigest()


def is_stale() -> bool:
    return not STAMP.exists() or STAMP.read_text() != _digest()


def has_tools() -> bool:
    fetched = TOOLS / LOCK.name
    return fetched.exists() and fetched.read_bytes() == LOCK.read_bytes()


def fetch_tools() -> None:
    if has_tools():
        return
    if not (npm := shutil.which("npm")):
        sys.exit("Building the page needs npm, once. Install Node.js, or use scripts/run, which borrows it.")
    install = [npm, "ci", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"]
    if subprocess.run(install, cwd=LOCK.parent, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE).returncode:
        sys.exit("npm could not fetch the tools that build the page. Is there a network?")
    shutil.copyfile(LOCK, TOOLS / LOCK.name)


def _esbuild(*arguments: str) -> None:
    program = next(file for file in TOOLS.glob("@esbuild/*/**/esbuild*") if file.is_file())
    command = [program, *arguments, "--bundle", "--minify", "--charset=utf8", "--log-level=warning"]
    if subprocess.call(command, cwd=SOURCE, env=os.environ | {"NODE_PATH": str(TOOLS)}):
        sys.exit("The page could not be built.")


def build_if_stale() -> None:
    if not is_stale():
        return
    digest = _digest()
    fetch_tools()
    BUILT.mkdir(exist_ok=True)
    # Other programs may be reading the old files, or building too.
    with tempfile.TemporaryDirectory(dir=BUILT) as draft:
        for arguments in BUILDS:
            _esbuild(*arguments, "--banner:js='use strict';", f"--outdir={draft}")
        for name, source in COPIED.items():
            shutil.copyfile(source, Path(draft, name))
        for file in Path(draft).iterdir():
            file.replace(BUILT / file.name)
    STAMP.write_text(digest)


def pytest_configure() -> None:
    """pyproject.toml makes this module a plugin, so that no test is served a stale page."""
    build_if_stale()


if __name__ == "__main__":
    build_if_stale()
