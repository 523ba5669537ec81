"""Sentences that more than one module of the engine says or compares with."""

from typing import Final

from p2pdomino.i18n import Phrase, phrase

NOTHING_COUNTED: Final = phrase("It is blocked: no tile fits, and no hand is counted.")
OUR_DECISION: Final = phrase("{rule} (our decision)")


def our_decision(rule: Phrase) -> Phrase:
    """Mark a rule that the game's rule sheet leaves open."""
    return OUR_DECISION.format(rule=rule)
