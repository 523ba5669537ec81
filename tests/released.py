"""Each released commit, taken from the repository's history, to play against."""

import io
import subprocess
import tarfile

import pytest

from tests.programs import ROOT

RELEASED = ["e0cfd62"]


def unpacked(commit, folder):
    """A folder from which `python -m p2pdomino` runs that release, with the packages that are installed."""
    try:
        archive = subprocess.run(
            ["git", "archive", commit, "p2pdomino"], cwd=ROOT, capture_output=True, check=True
        )
    except (OSError, subprocess.CalledProcessError):
        pytest.skip(f"needs git, and a clone with the history back to {commit}")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        for member in filter(tarfile.TarInfo.isfile, files):
            (folder / member.name).parent.mkdir(parents=True, exist_ok=True)
            (folder / member.name).write_bytes(files.extractfile(member).read())
    return folder
