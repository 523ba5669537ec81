"""How each attempt at a round ended."""

from dataclasses import dataclass

from p2pdomino.phrases import Text
from p2pdomino.rules import Result


@dataclass(frozen=True, slots=True)
class Outcome:
    """A finished round that passed the audit."""

    number: int
    result: Result
    totals: tuple[int, ...]
    unseeded: tuple[int, ...] = ()
    """People who were away for the shuffle, so that the deal proves nothing to them."""
    names: tuple[str, ...] = ()
    """Who had each seat in this round."""


@dataclass(frozen=True, slots=True)
class Void:
    """A round that was dropped and dealt again."""

    number: int
    missing: tuple[Text, ...]
