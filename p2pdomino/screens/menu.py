"""A list of choices, and one of its rows."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from p2pdomino.i18n import Text


@dataclass(frozen=True)
class Item:
    """One row. Its functions may raise `BadInput`, whose sentence is then shown."""

    label: Text
    note: Text = ""
    value: Text = ""
    """Where there are options, the key of one, or a typed number."""
    choose: "Callable[[], Menu | None] | None" = None
    """Enter. A menu that it returns is opened."""
    options: Mapping[str, Text] = field(default_factory=dict)
    """The values that the arrows go through, each with its name."""
    write: Callable[[str], Text | None] | None = None
    """Takes an option's key, or typed text if there are none. A sentence that it returns is shown."""
    numeric: bool = False
    """Besides the options, any number may be typed."""
    secret: bool = False
    changed: bool = False
    heading: Text = ""
    """Set on the first item of a group."""

    @property
    def shown(self) -> Text:
        return self.options.get(self.value, self.value) if isinstance(self.value, str) else self.value


@dataclass(frozen=True)
class Menu:
    title: Text
    items: Callable[[], list[Item]]
    """Asked afresh each time, since one choice can change the others."""
    remark: Callable[[], Text] = str
    """Shown above the items."""
    dial: Callable[[], Item] | None = None
    """A choice that bears on all the items. The left and right arrows turn it, whichever is selected."""
