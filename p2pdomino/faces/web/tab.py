"""One open page: requests in, frames out.

Invariants:
- A frame is drawn from the newest scene when the socket is ready for it, so a slow page queues nothing.
- Only the parts of a frame that changed are sent.
- A shared view is a watcher that can ask for nothing, so it never has a hand.
"""

import contextlib
import math
import time
from collections import deque
from collections.abc import Sequence
from functools import lru_cache

import msgspec
import trio
from websockets.trio.server import ServerConnection

from p2pdomino.client import intents
from p2pdomino.client.narration import web as say
from p2pdomino.client.news import News
from p2pdomino.errors import DominoError, NotAdmitted
from p2pdomino.faces.web import limits, requests, site
from p2pdomino.faces.web.doorway import Doorway
from p2pdomino.faces.web.encryption import EncryptedSocket, NotEncrypted
from p2pdomino.faces.web.frames import AtTheDoor, door_frame, table_frame, told
from p2pdomino.faces.web.frames.blocks import Part, Viewer
from p2pdomino.faces.web.guest import PageGuest, turn_of
from p2pdomino.faces.web.listener import LimitedStream
from p2pdomino.i18n import Phrase, phrase
from p2pdomino.i18n.languages import best_language
from p2pdomino.i18n.translator import Translator
from p2pdomino.node.room.presence import Sign
from p2pdomino.wire import commands
from p2pdomino.wire.token_bucket import TokenBucket

# Why a socket is closed. The page acts on the first two.
STALE, DISPLACED, GOING_AWAY, REFUSED = 4000, 4001, 1001, 1008
_NEWS_KEPT = 20
_ECHO_SECONDS = 0.05


@lru_cache(maxsize=64)
def _translator(languages: tuple[str, ...]) -> Translator:
    return Translator(best_language(languages) or "en")


class Tab:
    _link: EncryptedSocket

    def __init__(
        self, socket: ServerConnection, doorway: Doorway, role: requests.Role, caller: LimitedStream
    ) -> None:
        self._socket, self._doorway, self._role, self._caller = socket, doorway, role, caller
        self._look = requests.Look()
        self._guest: PageGuest | None = None
        self._complaint: Phrase | None = None
        self._refusal = ""
        self._sent: Part = {}
        self._news: deque[News] = deque(maxlen=_NEWS_KEPT)
        self._woken = trio.Event()
        self._owes_answer = self._is_stale = False
        self._redraw_at = math.inf
        self._ending: tuple[int, str] | None = None

    def show(self, news: Sequence[News] = ()) -> None:
        self._news.extend(news)
        self._is_stale = True
        self._woken.set()

    def show_soon(self) -> None:
        """A move's own scene mostly comes at once, and a frame before it would only hold that up."""
        self._redraw_at = min(self._redraw_at, trio.current_time() + _ECHO_SECONDS)
        self._woken.set()

    def displace(self) -> None:
        self._guest = None
        self.end(DISPLACED, "The seat is open in another tab.")

    def end(self, code: int, reason: str) -> None:
        self._ending = self._ending or (code, reason)
        self._woken.set()

    async def run(self) -> None:
        greeting = None
        with trio.move_on_after(limits.REQUEST_SECONDS) as waiting, contextlib.suppress(NotEncrypted):
            self._link = await EncryptedSocket.accept(self._socket)
            greeting = requests.read(await self._link.recv())
        if waiting.cancelled_caught:
            return await self._socket.aclose(REFUSED, "Say hello first.")
        if not isinstance(greeting, requests.Greeting) or greeting.version != site.version():
            return await self._socket.aclose(STALE, "The page is of another version.")
        try:
            await self._greet(greeting)
            async with trio.open_nursery() as nursery:
                nursery.start_soon(self._listen)
                await self._keep_drawing()
                nursery.cancel_scope.cancel()
        finally:
            if self._guest:
                self._guest.detach(self)
        assert self._ending
        return await self._socket.aclose(*self._ending)

    async def _greet(self, greeting: requests.Greeting) -> None:
        doorway, self._look = self._doorway, greeting.look
        if self._role == "guest" and self._caller.is_here and doorway.is_own(greeting.key):
            self._role = "own"
        doorway.links.came |= self._role != "own"
        shared, token = self._role == "shared", greeting.token
        if self._role == "guest" and not doorway.entrance.has_seat(greeting.saved):
            token = doorway.redeem(greeting.key) or token
        guest = doorway.own if self._role == "own" else doorway.known(token, greeting.saved, shared=shared)
        if greeting.key and not guest:
            self._complaint = phrase(
                "That link gives no seat here any more. Get a new one, or type your name."
            )
        if guest:
            self._attach(guest)
        if shared:
            await self._sit(requests.Sit())
        self.show()

    def _attach(self, guest: PageGuest) -> None:
        if self._guest and self._guest is not guest:
            self._guest.detach(self)
        self._guest = guest
        guest.attach(self)
        self._tell_presence()

    def _tell_presence(self) -> None:
        if self._guest and self._guest.running:
            self._guest.note(Sign.HIDDEN if self._look.hidden else Sign.SEEN)

    async def _listen(self) -> None:
        allowance = TokenBucket(limits.MESSAGES_BURST, limits.MESSAGES_PER_SECOND, trio.current_time())
        while not self._ending:
            try:
                message = await self._link.recv()
            except NotEncrypted:
                self.end(REFUSED, "That is not this page's next message.")
                return
            if allowance.spend(trio.current_time()):
                await self._obey(requests.read(message))
            else:
                self.end(REFUSED, "Too many messages.")

    async def _obey(self, request: requests.Request | None) -> None:
        guest = self._guest
        match request:
            case requests.Look():
                if request.sheet != self._look.sheet:
                    # The page opens a sheet as it arrives, so one that is shut and reopened comes again.
                    self._sent.pop("sheet", None)
                before, self._look, self._owes_answer = self._look, request, True
                if request == before:
                    # Only a test of the socket, so there is nothing to draw.
                    self._woken.set()
                    return
                if request.hidden != before.hidden:
                    self._tell_presence()
            case requests.Sit() if self._role != "own" and not self._ending:
                await self._sit(request)
            case requests.NextAddress() if self._role == "own":
                self._doorway.links.next_host()
            case requests.Press() | requests.LayTile() | intents.OnScreen() | commands.Command() if (
                guest and self._role != "shared"
            ):
                guest.act(request)
                return
            case _ if guest and guest.client:
                guest.client.warn(say.NOT_UNDERSTOOD)
            case _:
                self._complain(say.NOT_UNDERSTOOD)
        self.show()

    async def _sit(self, sit: requests.Sit) -> None:
        doorway, shared = self._doorway, self._role == "shared"
        self._complaint, self._refusal = None, ""
        if not (self._guest and self._guest.running) and (
            guest := doorway.known(sit.saved, None, shared=shared)
        ):
            self._attach(guest)
        if self._guest and self._guest.running:
            return
        try:
            self._attach(await doorway.admit(self._guest, sit, self._caller.address, shared=shared))
        except DominoError as refusal:
            self._refusal = refusal.code if isinstance(refusal, NotAdmitted) else ""
            self._complain(refusal.phrase)

    def _complain(self, why: Phrase) -> None:
        self._complaint = why
        self.show([News("refusal", why)])

    async def _keep_drawing(self) -> None:
        while not self._ending:
            if self._redraw_at < math.inf:
                with trio.move_on_at(self._redraw_at) as waiting:
                    await self._woken.wait()
                self._is_stale |= waiting.cancelled_caught
            else:
                await self._woken.wait()
            self._woken = trio.Event()
            if not self._ending:
                await self._draw()
        if self._doorway.closing:
            await self._draw()

    async def _draw(self) -> None:
        frame: Part = {}
        if self._is_stale or self._doorway.closing:
            frame, self._is_stale = self._frame(), False
            scene = self._guest.scene if self._guest else None
            ticks = scene and scene.ticking and not self._look.hidden
            self._redraw_at = trio.current_time() + 1 if ticks else math.inf
        changed = {name: part for name, part in frame.items() if self._sent.get(name, ...) != part}
        self._sent |= changed
        if self._news:
            changed["news"] = told(self._news, self._viewer)
            self._news.clear()
        if changed or self._owes_answer:
            self._owes_answer = False
            with trio.move_on_after(limits.SILENCE_SECONDS) as sending:
                await self._link.send(msgspec.json.encode(changed))
            if sending.cancelled_caught:
                self.end(REFUSED, "The page does not read.")

    @property
    def _viewer(self) -> Viewer:
        translator = _translator(tuple(self._look.languages))
        guest, doorway = self._guest, self._doorway
        moves = guest and self._role == "guest" and self._look.sheet == "move"
        link = doorway.moving_link(guest) if guest and moves else None
        is_new = bool(guest and guest.is_new)
        return Viewer(translator, self._role, self._look, doorway.links, time.monotonic(), is_new, link)

    def _frame(self) -> Part:
        guest, closing = self._guest, self._doorway.closing
        scene = guest.scene if guest else None
        if guest and guest.client and scene:
            if self._role == "shared" and scene.table.stage == "over" and scene.live.stage != "over":
                # Nobody is there to go on to the rematch.
                guest.put_result_away()
            if closing:
                guest.client.visit.table_gone()
            scene = guest.client.visit.scene(math.inf) if closing else guest.scene
        if guest and scene:
            frame = table_frame(scene, self._viewer) | {"turn": turn_of(scene)}
        else:
            at = AtTheDoor(
                remark=self._complaint or (guest.parting if guest else None),
                refusal=self._refusal or (guest.refusal if guest else ""),
                claimable=() if closing else self._doorway.claimable(guest),
                locked=self._role != "own" and self._doorway.is_locked_to(guest),
                waits=guest is not None and guest.running,
                has_host=self._doorway.entrance.door.has_host,
            )
            frame = door_frame(at, self._viewer)
        return frame | {"token": guest.token if guest else "", "stopped": closing}
