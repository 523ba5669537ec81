"""The visit behind a page. It outlives the page, which may sleep, reload or move to another browser."""

import logging
from collections.abc import Sequence
from typing import Protocol

import trio

from p2pdomino.errors import DominoError, NotAdmitted
from p2pdomino.net.connection import Connection
from p2pdomino.net.leaving import Opening
from p2pdomino.phrases import Phrase
from p2pdomino.rules import Move
from p2pdomino.table.events import Changed, Event, Moved, Turn
from p2pdomino.visit import intents
from p2pdomino.visit.news import News
from p2pdomino.visit.pace import DRAWN, Pace
from p2pdomino.visit.scene import VisitScene
from p2pdomino.visit.stay import Stay
from p2pdomino.visit.visit import Visit
from p2pdomino.web.requests import LayTile, Press
from p2pdomino.words import prompts
from p2pdomino.words import web as say

# The terminal is the program's screen, so nothing may be printed there.
LOG = logging.getLogger("p2pdomino.web")
LOG.addHandler(logging.NullHandler())

# The page rests its own button. Timed again here, after the network, a real press could pass for a double.
TAPPED = DRAWN._replace(double_press=0)


class Onlooker(Protocol):
    def show(self, news: Sequence[News] = ()) -> None: ...

    def displace(self) -> None: ...


class PageGuest:
    def __init__(self, token: str, pace: Pace = TAPPED, *, idles: bool = True) -> None:
        self.token, self._pace, self._idles = token, pace, idles
        self.stay: Stay | None = None
        self.running = self.left = False
        self.parting: Phrase | None = None
        """Why there is no visit, or no longer."""
        self.refusal = ""
        """The code, if the table said no."""
        self.lesson: str | None = None
        """The game to learn as soon as the table has shown itself."""
        self.is_new = False
        """The lobby offers the first lesson, until the player has left it for a lesson or a match."""
        self.tab: Onlooker | None = None
        self._connection: Connection | None = None
        self._away = self._scene_follows = False
        self.last_seen = trio.current_time()

    @property
    def scene(self) -> VisitScene | None:
        return self.stay.scene if self.stay else None

    def begin(self, nursery: trio.Nursery, opening: Opening) -> None:
        self.running, self.left, self.parting, self.refusal = True, False, None, ""
        nursery.start_soon(self.attend, opening)

    async def attend(self, opening: Opening) -> None:
        try:
            async with opening() as connection:
                await self._visit(connection)
        except DominoError as error:
            self.parting, self.refusal = error.phrase, error.code if isinstance(error, NotAdmitted) else ""
        except Exception:
            # One page's fault must not end everybody's table.
            LOG.exception("A guest's visit failed")
            self.parting = say.VISIT_FAILED
        self.running, self.stay, self._connection = False, None, None
        self._show()

    async def _visit(self, connection: Connection) -> None:
        self._connection, self.running = connection, True
        self.stay = Stay(
            connection, Visit(self._pace, button=say.BUTTON, points=True), self._show, overhear=self._heard
        )
        self._present()
        await self.stay.run()
        if self.left:
            connection.leave()
        self.parting = say.YOU_LEFT if self.left else (self.scene and self.scene.farewell) or say.TABLE_GONE

    def _heard(self, event: Event) -> None:
        self._scene_follows = isinstance(event, Moved | Turn)
        if isinstance(event, Changed):
            self.is_new &= event.scene.stage == "lobby"
            if game := self.lesson:
                self.lesson = None
                self.act(intents.Learn(game))

    def _show(self, news: Sequence[News] = ()) -> None:
        early, self._scene_follows = self._scene_follows, False
        if self.tab and (news or not early):
            self.tab.show(news)

    def attach(self, tab: Onlooker) -> None:
        if self.tab and self.tab is not tab:
            self.tab.displace()
        self.tab = tab

    def detach(self, tab: Onlooker) -> None:
        if self.tab is tab:
            self.tab, self.last_seen = None, trio.current_time()
            self.set_away(True)

    def set_away(self, away: bool) -> None:
        if away != self._away:
            self._away = away
            self._present()

    def _present(self) -> None:
        if self._connection and self._idles:
            self._connection._set_idle(self._away)

    def say_goodbye(self) -> None:
        if self._connection:
            self._connection.leave()

    def act(self, request: Press | LayTile | intents.Intent) -> None:
        if not (self.stay and (scene := self.stay.scene)):
            return
        if isinstance(request, intents.Intent):
            self.left |= isinstance(request, intents.LeaveTable) and not scene.live.practice
            self.is_new &= not isinstance(request, intents.Learn)
            self.stay.act(request)
        elif request.turn != turn_of(scene):
            if isinstance(request, LayTile):
                self.stay.warn(prompts.TURN_IS_OVER)
        elif isinstance(request, LayTile):
            self.stay.act(_laid(request, scene))
        else:
            # A press that was meant for a move names its turn, so one that ends a pause need not wait.
            ends_pause = scene.main and scene.main.kind == "unpause"
            self.stay.act(intents.EndPause() if ends_pause else intents.DoMain())


def turn_of(scene: VisitScene) -> int | None:
    """The turn that the page is offering."""
    return scene.live.turn_id if scene.page == "playing" and scene.picked else None


def _laid(lay: LayTile, scene: VisitScene) -> intents.PlayMove:
    """A tile that can lie either way round lies as it was picked. The engine explains one that cannot lie."""
    view = scene.live.view
    tile = next((tile for tile in view.hand if str(tile) == lay.tile), None) if view else None
    end = next((end for end in view.ends if end.name == lay.end), None) if view else None
    ways: tuple[Move, ...] = end.lays(tile.bit) if tile and end and tile.bit & end.fits else ()
    liked = [move.outward for move in (scene.picked, *sum(scene.choices, ())) if move and move.tile is tile]
    move = next(
        (move for outward in liked for move in ways if move.outward == outward), next(iter(ways), None)
    )
    return intents.PlayMove(str(move or f"{lay.tile} {lay.end}"))
