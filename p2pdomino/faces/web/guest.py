"""The visit behind a page. It outlives the page, which may sleep, reload or move to another browser."""

import contextlib
import logging
from collections.abc import Callable, Sequence
from typing import Protocol

import trio

from p2pdomino.client import intents
from p2pdomino.client.narration import prompts
from p2pdomino.client.narration import web as say
from p2pdomino.client.narration.questions import NO_SEAT, no_seat
from p2pdomino.client.news import News
from p2pdomino.client.pace import DRAWN, Pace
from p2pdomino.client.runner import ClientRunner
from p2pdomino.client.state import ClientState
from p2pdomino.client.view_model import ViewModel
from p2pdomino.errors import DominoError, NotAdmitted
from p2pdomino.faces.web.requests import LayTile, Press
from p2pdomino.i18n import Phrase, phrase
from p2pdomino.net.any_table import AnyTable
from p2pdomino.node.events import Changed, Event, Moved, Turn
from p2pdomino.node.room.presence import Sign
from p2pdomino.rules import Move
from p2pdomino.wire import commands

# The terminal is the program's screen, so nothing may be printed there.
LOG = logging.getLogger("p2pdomino.faces.web")
LOG.addHandler(logging.NullHandler())

# The page rests its own button. Timed again here, after the network, a real press could pass for a double.
TAPPED = DRAWN._replace(double_press=0)


class Onlooker(Protocol):
    def show(self, news: Sequence[News] = ()) -> None: ...

    def show_soon(self) -> None: ...

    def displace(self) -> None: ...


class PageGuest:
    def __init__(
        self, token: str, note: Callable[[Sign], None] = lambda sign: None, pace: Pace = TAPPED
    ) -> None:
        self.token, self.note, self._pace = token, note, pace
        self.client: ClientRunner | None = None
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
        self._scene_follows = False

    @property
    def scene(self) -> ViewModel | None:
        return self.client.scene if self.client else None

    def begin(self, nursery: trio.Nursery, table: AnyTable) -> None:
        self.running, self.left, self.parting, self.refusal = True, False, None, ""
        nursery.start_soon(self.attend, table)

    async def attend(self, table: AnyTable) -> None:
        self.running, visit = (
            True,
            ClientState(
                self._pace,
                button=phrase("The button", context="the main button, as the subject of a sentence"),
                points=True,
            ),
        )
        self.client = ClientRunner(table, visit, self._show, overhear=self._heard)
        try:
            await self.client.run()
            self.parting = (
                phrase("You have left the table.")
                if self.left
                else (self.scene and self.scene.farewell) or phrase("The table has closed.")
            )
        except NotAdmitted as refusal:
            self.refusal = refusal.code
            self.parting = no_seat(refusal) if refusal.code in NO_SEAT else refusal.phrase
        except DominoError as error:
            self.parting = error.phrase
        except Exception:
            # One page's fault must not end everybody's table.
            LOG.exception("A guest's visit failed")
            self.parting = say.VISIT_FAILED
        if self.token and (self.left or self.parting is say.VISIT_FAILED):
            table.submit(commands.Leave())
            # The node's goodbye ends these events. Unread, it would end those of the next visit.
            with contextlib.suppress(NotAdmitted):
                if self.left:
                    async for _ in table:
                        pass
        self.running, self.client = False, None
        self._show()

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
        if self.scene and self.scene.live.stage == "playing":
            # A page opens on the round in play, not on a result that was held while nobody looked.
            self.put_result_away()

    def put_result_away(self) -> None:
        if (scene := self.scene) and scene.main and scene.main.kind == "go_on" and not scene.live.practice:
            self.act(Press())

    def detach(self, tab: Onlooker) -> None:
        if self.tab is tab:
            self.tab = None
            self.note(Sign.LOST)

    def act(self, request: Press | LayTile | intents.Intent) -> None:
        if not (self.client and (scene := self.client.scene)):
            return
        if self.tab and scene.picked and isinstance(request, Press | LayTile | commands.Play):
            self._scene_follows = True
            self.tab.show_soon()
        if isinstance(request, intents.OnScreen | commands.Command):
            self.left |= isinstance(request, intents.LeaveTable) and not scene.live.practice
            self.is_new &= not isinstance(request, intents.Learn)
            self.client.act(request)
        elif request.turn != turn_of(scene):
            if isinstance(request, LayTile):
                self.client.warn(prompts.TURN_IS_OVER)
        elif isinstance(request, LayTile):
            self.client.act(_laid(request, scene))
        else:
            # A press that was meant for a move names its turn, so one that ends a wait can act at once.
            at_once = {"unpause": commands.Unpause(), "return": commands.AskForSeat()}
            self.client.act(at_once.get(scene.main.kind if scene.main else "", intents.DoMain()))
        self._scene_follows = False


def turn_of(scene: ViewModel) -> int | None:
    """The turn that the page is offering."""
    return scene.live.turn_id if scene.page == "playing" and scene.picked else None


def _laid(lay: LayTile, scene: ViewModel) -> commands.Play:
    """A tile that can lie either way round lies as it was picked. The engine explains one that cannot lie."""
    view = scene.live.view
    tile = next((tile for tile in view.hand if str(tile) == lay.tile), None) if view else None
    end = next((end for end in view.ends if end.name == lay.end), None) if view else None
    ways: tuple[Move, ...] = end.lays(tile.bit) if tile and end and tile.bit & end.fits else ()
    liked = [move.outward for move in (scene.picked, *sum(scene.choices, ())) if move and move.tile is tile]
    move = next(
        (move for outward in liked for move in ways if move.outward == outward), next(iter(ways), None)
    )
    return commands.Play(str(move or f"{lay.tile} {lay.end}"))
