"""What the plain mode asks on the way to a table."""

from typing import Final

from p2pdomino.client.narration.commands import STEPS
from p2pdomino.errors import NotAdmitted
from p2pdomino.i18n import Phrase, Text, one_of, phrase
from p2pdomino.node.phrases import MATCH_HAS_BEGUN, MATCH_IS_OVER, SEAT_NEEDS_ITS_KEY

LOCKED: Final = phrase("This table needs its password: ask the host for it.")
NO_SEAT: Final = ("started", "full")


def pick_one(items: int) -> Phrase:
    return phrase("Type a number from 1 to {last}, or {back}. Enter takes 1.").format(last=items, **STEPS)


def value_for(label: Text, options: list[Text], *, numeric: bool) -> Phrase:
    if not options:
        return phrase("{label}?", label=label)
    offered = [*options, phrase("another number")] if numeric else options
    return phrase("{label} ({options})?", label=label, options=one_of(offered))


def takes_only(label: Text, options: list[Text]) -> Phrase:
    return phrase("{label} takes {options}.", label=label, options=one_of(options))


def has_own_seat(refusal: NotAdmitted) -> bool:
    """Whether the host keeps a seat in this person's name. Only its English says so."""
    return str(refusal).endswith(str(SEAT_NEEDS_ITS_KEY.format(name="")))


def no_seat(refusal: NotAdmitted) -> Phrase:
    """The host's reason, without its advice to give a flag."""
    if refusal.code == "full":
        return phrase("Every seat at this table is taken.")
    if has_own_seat(refusal):
        return phrase("A seat has your name, but it was played from somewhere else.")
    reasons = {
        str(MATCH_HAS_BEGUN): phrase("The match at this table has begun."),
        str(MATCH_IS_OVER): phrase("The match at this table is over, and the host may start another."),
    }
    return reasons.get(str(refusal), refusal.phrase)
