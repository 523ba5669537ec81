"""Presence: whether a person is at the table, whatever their device, and its table of transitions."""

from enum import Enum, StrEnum, auto


class Presence(StrEnum):
    HERE = "here"
    LOOKING_AWAY = "looking away"
    GONE = "gone"
    LEFT = "left"


class PresenceEvent(Enum):
    """An observation that may change a person's presence."""

    SEEN = auto()
    """A terminal connects, a page is on show, or the person moves or asks for their seat back."""
    HIDDEN = auto()
    """A page is open, but its phone is locked or shows something else."""
    LOST = auto()
    """The connection or the page has gone, or the program was started again."""
    RELIEVED = auto()
    """A bot was given the person's tiles."""
    GOODBYE = auto()


HERE, LOOKING_AWAY, GONE, LEFT = Presence
TRANSITIONS: dict[Presence, dict[PresenceEvent, Presence]] = {
    now: dict(zip(PresenceEvent, then, strict=True))
    for now, *then in (
        # now          SEEN  HIDDEN        LOST  RELIEVED  GOODBYE
        (HERE,         HERE, LOOKING_AWAY, GONE, GONE,     LEFT),
        (LOOKING_AWAY, HERE, LOOKING_AWAY, GONE, GONE,     LEFT),
        (GONE,         HERE, LOOKING_AWAY, GONE, GONE,     LEFT),
        (LEFT,         HERE, LEFT,         LEFT, LEFT,     LEFT),
    )
}  # fmt: skip
