"""Being told to stop: by a signal, or by Ctrl-C on the full screen. It loads trio only to run it."""

import signal
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from types import FrameType

from p2pdomino.errors import ungrouped

_NAMES = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
STOP_SIGNALS = [getattr(signal, name) for name in _NAMES if hasattr(signal, name)]
"""Each of these means leaving by choice. SIGBREAK is Windows' Ctrl-Break, and its closed window."""


class Exits:
    """Nested scopes to cancel. The first `leave` cancels the innermost, so a table is left in good order."""

    def __init__(self) -> None:
        self.leaving = False
        self._cancels: list[Callable[[], None]] = []

    def leave(self) -> None:
        self.leaving = True
        if self._cancels:
            self._cancels.pop()()

    @contextmanager
    def scope(self) -> Iterator[None]:
        import trio

        with trio.CancelScope() as scope:
            self._cancels.append(scope.cancel)
            if self.leaving:
                self.leave()
            try:
                yield
            finally:
                if scope.cancel in self._cancels:
                    self._cancels.remove(scope.cancel)


def run(
    main: Callable[[], Awaitable[object]],
    exits: Exits,
    *alongside: Callable[[], Awaitable[None]],
    heeds: Callable[[int], bool] = lambda number: True,
) -> None:
    """Run `main` under trio, and leave on each stop signal that it `heeds`. Errors come out as raised."""
    import trio

    async def guarded() -> None:
        with trio.open_signal_receiver(*STOP_SIGNALS) as signals:

            async def listen() -> None:
                async for number in signals:
                    if heeds(number):
                        exits.leave()

            async with trio.open_nursery() as nursery:
                for task in (listen, *alongside):
                    nursery.start_soon(task)
                with exits.scope():
                    await main()
                nursery.cancel_scope.cancel()

    with ungrouped():
        trio.run(guarded)


@contextmanager
def handled_by(handler: Callable[[int, FrameType | None], object]) -> Iterator[None]:
    """For where trio cannot take the signals. Only the main thread may call it."""
    before = {number: signal.signal(number, handler) for number in STOP_SIGNALS}
    try:
        yield
    finally:
        for number, usual in before.items():
            signal.signal(number, usual)
