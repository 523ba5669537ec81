"""Opening a link in this computer's browser."""

import subprocess
import sys


def open_in_browser(url: str) -> None:
    """From a process of its own, since a browser may write on the terminal, or not return until it closes."""
    quiet = subprocess.DEVNULL
    command = [sys.executable, "-m", "webbrowser", "-t", url]
    subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True)
