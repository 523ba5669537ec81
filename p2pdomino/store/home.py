"""This user's data folder and default name."""

import getpass
import os
from pathlib import Path

import platformdirs

from p2pdomino.store.files import expanded


def home() -> Path:
    chosen = os.environ.get("P2PDOMINO_HOME")
    return expanded(chosen) if chosen else platformdirs.user_data_path("p2pdomino", appauthor=False)


def login_name() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):
        return "Player"
