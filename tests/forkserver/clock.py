"""The clock of a forked program, which its test can set forward or speed up."""

import os
import signal
import struct
import time

# Ignored by default, so that it cannot kill a program that has dropped its handlers to exit.
SIGNAL = signal.SIGURG
ORDER = struct.Struct("dd")
"""The seconds to skip, and the speed from then on."""


def install(orders):
    """Each `SIGNAL` says that the descriptor `orders` has something to read."""
    from trio._core._run import SystemClock

    real, real_wall = time.monotonic, time.time
    # At the real time `since`, this clock was `lead` ahead.
    setting = 0.0, 0.0, 1.0

    def ahead(now):
        since, lead, speed = setting
        return lead + (now - since) * (speed - 1)

    def obey(*_):
        nonlocal setting
        try:
            pending = os.read(orders, 64 * ORDER.size)
        except BlockingIOError:
            return
        for skip, speed in ORDER.iter_unpack(pending):
            now = real()
            setting = now, ahead(now) + skip, speed

    time.monotonic = lambda: (now := real()) + ahead(now)
    time.time = lambda: real_wall() + ahead(real())
    SystemClock.current_time = lambda clock: clock.offset + time.monotonic()
    SystemClock.deadline_to_sleep_time = lambda clock, due: (due - clock.current_time()) / setting[2]
    os.set_blocking(orders, False)
    os.set_inheritable(orders, False)
    signal.signal(SIGNAL, obey)
    signal.siginterrupt(SIGNAL, False)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, [SIGNAL])
