"""Whom a screen at a table is for."""

from collections.abc import Callable, Collection
from typing import Literal, NamedTuple

from p2pdomino.client.acts import Act
from p2pdomino.client.narration.table import teams_at
from p2pdomino.client.view_model import ViewModel
from p2pdomino.i18n import Text
from p2pdomino.node.table_state import TableState
from p2pdomino.screens.blocks import Action
from p2pdomino.screens.settings import SETTINGS, Display

Audience = Literal["own", "guest", "shared"]
"""The person at this computer; somebody on a phone that it serves; or a television."""


class Viewer(NamedTuple):
    model: ViewModel
    now: float = 0
    audience: Audience = "own"
    language: str = "en"
    moving_link: Callable[[], str] | None = None
    """Makes the link that moves a phone's seat to another browser."""
    how_to: Text = ""
    """How to play in this face, for the end of its menu."""
    display: Display = Display()
    settings: Collection[str] = SETTINGS

    @property
    def acts(self) -> tuple[Act, ...]:
        return () if self.audience == "shared" else self.model.acts


def action_of(act: Act) -> Action:
    return Action(act.label, act.intent, act.confirm, note=act.note)


def colour(state: TableState, seat: int) -> int:
    """Partners share one."""
    return next((at for at, team in enumerate(teams_at(state)) if seat in team and len(team) > 1), seat)
