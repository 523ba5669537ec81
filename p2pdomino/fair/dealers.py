"""Which deal a table uses."""

from collections.abc import Callable

from p2pdomino.fair.commit_reveal import CommitReveal
from p2pdomino.fair.deal import Deal
from p2pdomino.fair.sealed import Sealed
from p2pdomino.rules import Plan

Dealer = Callable[[bool, bytes, Plan, tuple[int, ...]], Deal]
"""Makes a round's deal. Tests pass another than `fair_deal`, to fix the hands."""


def kind_of(sealed: bool) -> type[Deal]:
    return Sealed if sealed else CommitReveal


def fair_deal(sealed: bool, ctx: bytes, plan: Plan, parties: tuple[int, ...]) -> Deal:
    return kind_of(sealed)(ctx, plan, parties)
