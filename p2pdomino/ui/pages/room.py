"""One stay at a table, from the lobby to the last score sheet: what is shown, and where each key goes.

Invariants:
- While a line is being typed it gets every key, and nothing that arrives changes it.
- A turn is answered once: the picker is dropped with the move, and comes back only with a refusal.
- Enter does nothing for a moment after it has acted, so a double press never plays a second move.
- Enter plays only a move that the screen names: while a refusal is shown, it just puts that away.
- A round's result stays until Enter, whatever the table does meanwhile.
"""

import re
from collections.abc import Callable
from dataclasses import replace

from p2pdomino.net.connection import Connection
from p2pdomino.rules import PASS, IllegalMove, Move
from p2pdomino.rules.phrases import listed
from p2pdomino.table import events
from p2pdomino.table.scene import Scene
from p2pdomino.ui import advice, narration
from p2pdomino.ui.drawing import chrome
from p2pdomino.ui.drawing.canvas import Canvas
from p2pdomino.ui.drawing.chrome import CHAT, HELP, LEAVE, Key
from p2pdomino.ui.drawing.interludes import draw_carry_on, draw_dealing, draw_lost
from p2pdomino.ui.drawing.sheet import draw_result
from p2pdomino.ui.drawing.table import Pick, draw_table
from p2pdomino.ui.entry import Entry
from p2pdomino.ui.pages.lobby import Lobby
from p2pdomino.ui.pages.overlays import OPENERS, Overlay
from p2pdomino.ui.pages.page import Page
from p2pdomino.ui.pages.turn import Picker
from p2pdomino.ui.words import Names, demand, host_name, promise, why_wait
from p2pdomino.wire.limits import CHAT_LENGTH

DOUBLE_PRESS = 0.35
BEAT = 1.2
"""How long a forced pass, and the last tile of a round, are on show."""
_WATCHERS_READ = 8
_TALK_KEPT = 200
_NEWS_READ = 10
"""News this many seconds old leaves the foot of the screen with the player's next move."""
_SAY, _MOVE, _SURE = "Say: ", "Move: ", "To carry on here, type yes: "
_ENTER_DOES = {_SAY: "send", _MOVE: "play", _SURE: "answer"}
# Letters pick tiles, so a typed move is known by how it starts.
_TYPED_MOVE = re.compile(r"(?:[0-9*\[]|[sw][-|:0-9]|dr|pas)$", re.IGNORECASE)


class Room(Page):
    def __init__(self, connection: Connection, clock: Callable[[], float]) -> None:
        self._connection, self._clock = connection, clock
        self.scene: Scene | None = None
        self._lobby = Lobby(connection)
        self._talk: list[tuple[str, str]] = []
        self._foot: list[tuple[float, str, str]] = []
        """The talk that is still worth showing under the table, with the time that it came."""
        self._picker: Picker | None = None
        self._answered: int | None = None
        self._turn_began = self._round_ended = self._acted = float("-inf")
        self._result: Scene | None = None
        """The scene at the end of a round that the player has not yet put aside."""
        self._result_due = self._promise_due = False
        self._overlay: Overlay | None = None
        self._entry: Entry | None = None
        self._letters = ""
        self._refusal = ""
        self._wants_hint = self._closed = False

    @property
    def ticking(self) -> bool:
        scene = self.scene
        times = (scene.turn_ends, scene.lost_since, *(p.away_since for p in scene.players)) if scene else ()
        return any(time is not None for time in times)

    def hear(self, event: events.Event) -> None:
        match event:
            case events.Changed(scene):
                self._follow(scene)
            case events.Chat(name, text):
                self._note(name, text)
            case events.Notice():
                self._note("", event.message)
            case events.Joined():
                self._note("", narration.joined(event))
            case events.Started():
                self._promise_due = True
            case events.RoundOver():
                self._result_due = True
            case events.Refused():
                self._refusal = event.message
                if self.scene and event.id is not None:
                    self._answered = None
                    self._follow(self.scene)
                    self._refusal = event.message

    def close(self) -> None:
        """The table has gone after its match, and only the final scores are left."""
        self._closed, self._entry = True, None

    def _note(self, name: str, text: str) -> None:
        self._talk.append((name, text))
        self._foot.append((self._clock(), name, text))
        del self._talk[:-_TALK_KEPT], self._foot[:-_TALK_KEPT]

    def _follow(self, scene: Scene) -> None:
        if scene.lost_since is not None:
            scene = replace(scene, turn_id=None)
        before, self.scene = self.scene, scene
        self._lobby.follow(scene)
        if self._promise_due and any(not p.bot for seat, p in enumerate(scene.players) if seat != scene.seat):
            self._note("", promise(scene.sealed))
        self._promise_due = False
        if before and (before.stage, len(before.players)) != (scene.stage, len(scene.players)):
            self._refusal = ""
        if scene.turn_id is None:
            self._answered = None
        if self._result_due and scene.outcomes:
            self._result, self._result_due, self._round_ended = scene, False, self._clock()
        elif self._result and scene.stage in ("between", "over") and scene.outcomes:
            self._result = scene
        if scene.turn_id in (None, self._answered) or not (scene.view and scene.view.legal_moves):
            self._picker = None
        elif not self._picker or (self._picker.id, self._picker.view) != (scene.turn_id, scene.view):
            assert scene.turn_id is not None
            self._picker, self._turn_began = Picker(scene.turn_id, scene.view), self._clock()
            self._refusal, self._wants_hint = "", False

    def tick(self) -> float | None:
        """Do what is due, and say in how many seconds the next thing will be."""
        now, due = self._clock(), [self._round_ended + BEAT]
        if self._picker and self._picker.forced:
            due.append(self._turn_began + BEAT)
            if now >= due[-1]:
                self._play(self._picker, PASS)
        if self._result and self._result.seat is None and self._result.stage != "over":
            due.append(self._round_ended + _WATCHERS_READ)
            if now >= due[-1]:
                self._result = None
        return min((time - now for time in due if time > now), default=None)

    def hint_wanted(self) -> Picker | None:
        return self._picker if self._wants_hint else None

    def take_hint(self, picker: Picker, move: Move) -> None:
        if picker is self._picker:
            picker.hint(move)
            self._wants_hint = False

    def _sheet(self, scene: Scene) -> Scene | None:
        """The scene whose last round's result is to be shown, if any is."""
        return self._result or (scene if scene.stage in ("between", "over") and scene.outcomes else None)

    def draw(self, canvas: Canvas) -> None:
        scene, now = self.scene, self._clock()
        assert scene
        chatty = scene.stage == "lobby" or (len(scene.players) < 4 and any(name for name, _ in self._talk))
        rows = min(6, max(1 + (chatty and canvas.height >= 24), (canvas.height - 18) // 7))
        body = canvas.part(0, 0, canvas.width, canvas.height - rows - 1)
        keys = self._draw_body(body, scene, now)
        if scene.lost_since is not None:
            draw_lost(canvas, scene, now - scene.lost_since)
        talk = canvas.part(0, body.height, canvas.width, rows)
        chrome.draw_talk(talk, [line[1:] for line in self._foot[-rows:]])
        talk.button(0, 0, talk.width, rows, "pageup")
        if self._entry:
            canvas.buttons.clear()
            chrome.draw_typing(canvas, self._entry, _ENTER_DOES[str(self._entry.prompt)])
        else:
            chrome.draw_keys(canvas, [*keys, *[CHAT] * (not self._closed), HELP, LEAVE])

    def _draw_body(self, canvas: Canvas, scene: Scene, now: float) -> list[Key]:
        sheet, picker = self._sheet(scene), self._picker
        if scene.may_carry_on:
            return draw_carry_on(canvas, scene)
        if self._overlay:
            self._overlay.draw(
                canvas, sheet or scene, self._talk, picker.move if picker and not sheet else None
            )
            return self._overlay.keys()
        if sheet and sheet.view and sheet.view.turn is None and now < self._round_ended + BEAT:
            draw_table(canvas, sheet, sheet.view, Pick(), now)
        elif sheet:
            draw_result(canvas, sheet, self._refusal or self._after_round(scene))
            last = [Key("Enter", "rematch", "enter")] * scene.hosting + [Key("q", "done", "q")]
            keys = last if scene.stage == "over" else [Key("Enter", "go on", "enter")]
            return [*keys, Key("Tab", "table", "tab"), Key("=", "scores", "=")]
        elif scene.stage == "lobby":
            self._lobby.draw(canvas, scene, self._refusal, now)
            return self._lobby.keys(scene)
        elif scene.view and scene.stage == "playing":
            draw_table(canvas, scene, scene.view, self._pick(scene), now)
            return picker.keys() if picker else [Key("Tab", "table", "tab"), Key("=", "scores", "=")]
        else:
            draw_dealing(canvas, scene, now)
        return []

    def _pick(self, scene: Scene) -> Pick:
        move = self._picker.move if self._picker else None
        if self._refusal:
            return Pick(move, self._refusal, "warn")
        if self._picker:
            return Pick(
                move, "Thinking of a hint…" if self._wants_hint else self._picker.sentence(Names.of(scene))
            )
        if scene.lost_since is not None:
            return Pick(None, why_wait(scene), "warn")
        watching = "You are watching: the hands are shown when the round ends." * (scene.seat is None)
        return Pick(None, (demand(scene.view) if scene.view else "") or watching, "dim")

    def _after_round(self, scene: Scene) -> str:
        if self._closed:
            return f"{host_name(scene)} has closed the table; q leaves."
        if scene.stage == "over":
            if scene.hosting:
                return "Enter offers a rematch to the same table; q leaves."
            return f"Stay for a rematch, if {host_name(scene)} starts one; q leaves."
        if self._result and self._result.stage == "over":
            return "There is a rematch! Enter joins it."
        if scene.stage == "playing":
            return (
                f"The next round has begun{', and it is YOUR TURN' * bool(self._picker)}. Enter goes to it."
            )
        readers = [p.name for seat, p in enumerate(scene.players) if p.reading and seat != scene.seat]
        if self._result or (scene.seat is not None and scene.players[scene.seat].reading):
            return "Enter goes on to the next round."
        return f"Waiting for {listed(readers, 'and')}…" if readers else "Dealing…"

    def press(self, key: str) -> None:
        scene = self.scene
        assert scene
        refused = bool(self._refusal)
        if key != "enter" or self._clock() >= self._acted + DOUBLE_PRESS:
            self._refusal = ""
        if key in ("left", "right", "up", "down"):
            self._acted = float("-inf")
        if self._entry:
            self._type(key, self._entry, scene)
        elif key == "/" and not self._closed:
            self._entry = Entry(_SAY, longest=CHAT_LENGTH)
        elif scene.may_carry_on:
            if key in ("c", "C"):
                # It cannot be undone, and c is also a tile's letter.
                self._entry = Entry(_SURE)
        elif self._overlay:
            self._overlay = self._overlay if self._overlay.press(key) else None
        elif key in OPENERS:
            self._overlay = Overlay(OPENERS[key])
        elif self._sheet(scene):
            self._press_at_result(key, scene)
        elif key == "escape" and not (scene.stage == "lobby" and self._lobby.is_busy):
            self._refusal = "" if refused else "To leave the table, press Ctrl-C."
        elif scene.stage != "lobby":
            if refused and key == "enter" and self._picker:
                self._picker.pause()
            else:
                self._press_in_play(key, scene)
        elif len(key) == 1 and key.isalpha() and not (self._lobby.is_busy and key in "xX"):
            self._entry = Entry(_SAY, key, longest=CHAT_LENGTH)
        else:
            self._lobby.press(key, scene)
            self._acted = self._clock()

    def _may_act(self) -> bool:
        if self._clock() < self._acted + DOUBLE_PRESS:
            return False
        self._acted = self._clock()
        return True

    def _press_at_result(self, key: str, scene: Scene) -> None:
        if key in ("q", "Q") and scene.stage == "over":
            self.done = True
        elif (
            key in ("enter", " ")
            and self._clock() >= self._round_ended + BEAT + DOUBLE_PRESS
            and self._may_act()
        ):
            self._result = None
            if scene.stage == "between" and scene.seat is not None:
                self._connection.ready()
            elif scene.stage == "over" and scene.hosting:
                self._connection.rematch()

    def _press_in_play(self, key: str, scene: Scene) -> None:
        picker = self._picker
        self._letters = (self._letters + key)[-3:] if len(key) == 1 else ""
        if typed := _TYPED_MOVE.search(self._letters):
            self._entry, self._letters = Entry(_MOVE, typed[0], longest=40), ""
        elif not picker:
            if key == "enter" or key.startswith("tile ") or (len(key) == 1 and key != " "):
                late = self._clock() > self._acted + BEAT
                self._refusal = f"{why_wait(scene)} To chat, press / first." * late
        elif key == "enter" or picker.confirms(key):
            if self._may_act():
                self._play(picker, picker.move)
        elif key == "!":
            self._wants_hint = True
        else:
            self._refusal = picker.press(key)

    def _type(self, key: str, entry: Entry, scene: Scene) -> None:
        text = entry.text.strip()
        # Backspace is often held down, and whoever then types on still means to chat.
        closers = ("enter",) if entry.prompt == _SAY else ("enter", "backspace")
        if key == "escape" or (key in closers and not entry.text):
            self._entry = None
        elif key != "enter":
            entry.press(key)
        else:
            self._entry, self._acted = None, self._clock()
            if entry.prompt == _SAY:
                if text:
                    self._connection.chat(text)
            elif entry.prompt == _SURE:
                if text.lower() == "yes" and scene.may_carry_on:
                    self._connection.carry_on()
            elif not self._picker:
                self._refusal = why_wait(scene)
            else:
                try:
                    self._play(self._picker, advice.meant(self._picker.view, text))
                except IllegalMove as refusal:
                    self._refusal = str(refusal)

    def _play(self, picker: Picker, move: Move) -> None:
        self._picker, self._answered = None, picker.id
        self._foot = [line for line in self._foot if line[1] or line[0] > self._clock() - _NEWS_READ]
        self._connection.play(move, picker.id)
