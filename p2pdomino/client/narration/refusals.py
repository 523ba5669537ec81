"""Why a table would not let somebody in, for a face that has no flags to advise."""

from typing import Final

from p2pdomino.errors import NotAdmitted
from p2pdomino.i18n import Phrase, phrase
from p2pdomino.node.phrases import MATCH_HAS_BEGUN, MATCH_IS_OVER, SEAT_NEEDS_ITS_KEY

LOCKED: Final = phrase("This table needs its password: ask the host for it.")
NO_SEAT: Final = ("started", "full")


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
