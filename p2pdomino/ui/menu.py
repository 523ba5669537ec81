"""A list of choices, apart from how it is shown: the full screen and the plain mode share every menu."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Item:
    """One row. Its functions may raise `BadInput`, whose sentence is then shown."""

    label: str
    note: str = ""
    value: str = ""
    choose: "Callable[[], Menu | None] | None" = None
    """Enter. A menu that it returns is opened."""
    options: tuple[str, ...] = ()
    """The values that the arrows go through."""
    write: Callable[[str], str | None] | None = None
    """Takes an option, or typed text if there are none. A sentence that it returns is shown."""
    numeric: bool = False
    """Besides the options, any number may be typed."""
    secret: bool = False
    changed: bool = False
    heading: str = ""
    """Set on the first item of a group."""


@dataclass(frozen=True)
class Menu:
    title: str
    items: Callable[[], list[Item]]
    """Asked afresh each time, since one choice can change the others."""
    remark: Callable[[], str] = str
    """Shown above the items."""
