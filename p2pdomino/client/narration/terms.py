"""The terms of a table, as a host chooses them."""

from typing import Final

from p2pdomino.i18n import Phrase, phrase

THE_TABLE: Final = phrase("The table")
DEAL: Final = phrase("Deal", context="menu")
DEALS: Final = {False: phrase("standard", context="deal"), True: phrase("sealed", context="deal")}
HINT: Final = phrase("Hints")
HINTS: Final = {True: phrase("allowed", context="hints"), False: phrase("not allowed", context="hints")}
CLOCK: Final = phrase("Turn clock")
CLOCKS: Final = (0, 15, 30, 60, 120)
ABOUT_CLOCK: Final = phrase("A move is made for a player who runs out of time.")
NONE: Final = phrase("none", context="password or clock")


def clock(seconds: float) -> Phrase:
    return phrase("{seconds} seconds", seconds=f"{seconds:g}") if seconds else NONE
