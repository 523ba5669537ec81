"""What the plain mode asks on the way to a table."""

from typing import Final

from p2pdomino.errors import NotAdmitted
from p2pdomino.phrases import Phrase, Text, one_of, phrase, template
from p2pdomino.phrases.table import MATCH_HAS_BEGUN, MATCH_IS_OVER, SEAT_NEEDS_ITS_KEY
from p2pdomino.words.commands import STEPS

LOOKING: Final = phrase("Looking for tables on this network.")
LOCKED: Final = phrase("This table needs its password: ask the host for it.")
NO_SEAT: Final = ("started", "full")
PASSWORD: Final = phrase("Password?")
CHANGED: Final = template("{value} (changed)")
YOUR_NAME: Final = template("What should the others call you? Enter takes {name}.")
ONCE_MORE: Final = phrase("Press Ctrl-C again to leave, or Enter to stay.")


def pick_one(items: int) -> Phrase:
    return template("Type a number from 1 to {last}, or {back}. Enter takes 1.")(last=items, **STEPS)


def value_for(label: Text, options: list[Text], *, numeric: bool) -> Phrase:
    if not options:
        return template("{label}?")(label=label)
    offered = [*options, phrase("another number")] if numeric else options
    return template("{label} ({options})?")(label=label, options=one_of(offered))


def takes_only(label: Text, options: list[Text]) -> Phrase:
    return template("{label} takes {options}.")(label=label, options=one_of(options))


def has_own_seat(refusal: NotAdmitted) -> bool:
    """Whether the host keeps a seat in this person's name. Only its English says so."""
    return str(refusal).endswith(str(SEAT_NEEDS_ITS_KEY(name="")))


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
