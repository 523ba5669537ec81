"""Prevents idle sleep while other people's table depends on this machine."""

import threading


class Awake:
    def __init__(self) -> None:
        self._done: threading.Event | None = None

    def keep(self, wanted: bool) -> None:
        if wanted and self._done is None:
            self._done = threading.Event()
            threading.Thread(target=_until, args=(self._done,), daemon=True).start()
        elif self._done is not None and not wanted:
            self._done.set()
            self._done = None


def _until(done: threading.Event) -> None:
    """On a thread of its own, since asking the desktop can be slow, and Windows ties the request to one."""
    from wakepy import keep

    with keep.running(on_fail="pass"):
        done.wait()
