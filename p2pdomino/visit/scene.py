"""All that a face shows at one moment, frozen. A face adds no rule or sentence, except about its own keys."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from p2pdomino.phrases import Phrase
from p2pdomino.rules import Move
from p2pdomino.table.scene import Scene
from p2pdomino.visit.advice import Ways
from p2pdomino.words.voice import Voice

PageName = Literal["lobby", "dealing", "playing", "last_tile", "result", "stranded"]
"""`last_tile` is the table as a round ended, for a beat before its result."""
MainKind = Literal["play", "go_on", "rematch", "start"]
Tone = Literal["", "dim", "warn"]


class MainAction(NamedTuple):
    kind: MainKind
    label: Phrase
    """A word or two, for a button."""


class Talk(NamedTuple):
    name: str
    """Empty for the table's own news."""
    text: Phrase


@dataclass(frozen=True, slots=True)
class VisitScene:
    page: PageName
    table: Scene
    """What to draw. While a result is being read, it is the table as that round ended."""
    live: Scene
    voice: Voice
    main: MainAction | None
    sentence: Phrase | None
    """What the main action will do, or why there is none; or else a refusal."""
    tone: Tone
    refused: bool
    choices: tuple[Ways, ...]
    """Empty unless a move is wanted."""
    picked: Move | None
    ways: Ways
    """Every place for the picked tile."""
    thinking: bool
    """A hint is on its way."""
    talk: tuple[Talk, ...]
    recent: tuple[Talk, ...]
    """The talk that is still worth a place beside the table."""
    invitations: tuple[str, ...]
    closed: bool
    """The table has gone after its match, and only the final scores are left."""

    @property
    def ticking(self) -> bool:
        """Whether a time that is shown keeps changing."""
        live = self.live
        times = (live.turn_ends, live.lost_since, *(player.away_since for player in live.players))
        return any(time is not None for time in times)
