"""Which record format, and so which edition of the protocol, it takes to follow a match.

A record is stored in the lowest format that holds it, so that older copies read all that they can, and say
that they need an update for the rest.
"""

from collections.abc import Iterable

from p2pdomino.errors import BadInput
from p2pdomino.record.ledger import rules_of
from p2pdomino.rules import Rules
from p2pdomino.wire import entries
from p2pdomino.wire.entries import ENTRIES, Entry
from p2pdomino.wire.frames import Malformed, unpack

_GAMES_OF_1 = "classic spinner block draw all-fives partnership cuban chicken-foot mexican-train"


def format_for(rules: Rules) -> int:
    return 2 if rules.has_late_rule or rules.game not in _GAMES_OF_1.split() else 1


def format_of(frames: Iterable[bytes]) -> int:
    # Unpacking every frame again would slow each move.
    suspects = (frame for frame in frames if b"match" in frame or b"seated" in frame)
    return max(map(_format_of_frame, suspects), default=1)


def _format_of_frame(frame: bytes) -> int:
    try:
        return _format_of_entry(ENTRIES.read(unpack(frame)))
    except (Malformed, BadInput):
        return 1


def _format_of_entry(entry: Entry | None) -> int:
    match entry:
        case entries.Match(terms=terms):
            return format_for(rules_of(terms))
        case entries.Seated() | entries.MatchOver(early=True):
            return 2
    return 1
