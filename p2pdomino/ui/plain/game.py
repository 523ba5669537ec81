"""One stay at a table, line by line.

Invariants:
- From a keyboard, a line acts at once: a move out of turn is refused, so a double press plays nothing.
- From a pipe, lines keep their order, and a move waits for its turn however early it was written.
- The end of the input leaves the table, except for someone without a seat, who stays until the match ends.
"""

import math
import time
from dataclasses import replace

import trio

from p2pdomino.bots.levels import USUAL
from p2pdomino.errors import BadInput
from p2pdomino.net.connection import Connection
from p2pdomino.rules import PASS, IllegalMove, Move, View, summary
from p2pdomino.table import events
from p2pdomino.table.scene import Scene
from p2pdomino.ui import advice, words
from p2pdomino.ui.hints import hint
from p2pdomino.ui.narration import Narrator
from p2pdomino.ui.plain import reports
from p2pdomino.ui.plain.console import Console
from p2pdomino.ui.words import Names

_BEAT = 0.8
_LINGER = 1.0
"""After a pipe's last line, the time allowed for hearing what came of it."""
_REPORTS = ("help", "?", "hand", "table", "players", "scores", "rules")
_LOBBY = ("start", "add", "level", "remove", "swap")
_LEAVE = ("quit", "leave", "exit", "q")
_AT_ONCE = (*_REPORTS, *_LOBBY, *_LEAVE, "say", "chat", "carry", "wait")


class PlainGame:
    def __init__(self, console: Console, connection: Connection) -> None:
        self._console, self._connection = console, connection
        self._typed = console.terminal.typed
        self._introduction: tuple[str, ...] = ("Type a move, or help for the other commands.",)
        self._narrator = Narrator()
        self.scene: Scene | None = None
        self._offer: Move | None = None
        """What an empty line plays. None unless a move is wanted."""
        self._saw_start = self._left = False

    async def run(self) -> None:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self._listen)
            await self._answer()
            nursery.cancel_scope.cancel()

    async def _listen(self) -> None:
        async for event in self._connection:
            self._console.say(*self._narrator.tell(event))
            self._saw_start |= isinstance(event, events.Started)
            if isinstance(event, events.Changed):
                self._follow(event.scene)
            elif isinstance(event, events.Refused) and event.id is not None and self.scene:
                # The turn is open again, and the next scene offers it anew.
                self.scene = replace(self.scene, turn_id=None)
            self._console.stir()
        self._left = True
        self._console.stir()

    def _follow(self, scene: Scene) -> None:
        if scene.lost_since is not None:
            scene = replace(scene, turn_id=None)
        before, self.scene = self.scene, scene
        say, now = self._console.say, time.monotonic()
        entered = before is None or before.stage != scene.stage
        if scene.stage == "lobby":
            if entered:
                say(*reports.lobby(scene, self._connection.invitations))
            if entered or (before and before.players != scene.players):
                say(reports.seats(scene, now))
        elif before is None and not self._saw_start:
            say(f"{scene.table}: {summary(scene.rules)}.", *reports.players(scene, now))
        if scene.may_carry_on and not (before and before.may_carry_on):
            say("Type carry on, or just wait. If you carry on, the scores stand and bots stand in.")
        if entered and scene.stage == "between" and scene.seat is not None:
            if self._typed:
                say("Press Enter for the next round.")
            else:
                self._connection.ready()
        if entered and scene.stage == "over" and scene.seat is not None and self._typed:
            stay = f"Stay for a rematch, if {words.host_name(scene)} starts one"
            say(f"{'Type rematch to play again' if scene.hosting else stay}, or type quit.")
        if scene.turn_id is None or not (scene.view and scene.view.legal_moves):
            self._offer = None
        elif before is None or before.turn_id != scene.turn_id:
            self._offer = advice.suggested(scene.view)
            if scene.view.legal_moves == (PASS,):
                say(f"Your turn. {advice.situation(scene.view)}")
            else:
                say(*reports.turn(scene, scene.view, now), *self._introduction)
                self._introduction = ()
            if self._typed and words.is_new_turn(scene.view):
                self._console.ring()

    async def _answer(self) -> None:
        console = self._console
        deadline = math.inf
        while not self._left:
            scene = self.scene
            if scene and scene.view and self._offer and scene.view.legal_moves == (PASS,):
                self._offer = None
                await trio.sleep(_BEAT * self._typed)
                self._play(scene, PASS)
            elif scene and console.lines and (self._typed or self._is_due(console.lines[0], scene)):
                try:
                    await self._obey(console.take(), scene)
                except (BadInput, IllegalMove) as refusal:
                    console.say(str(refusal))
            elif scene and scene.stage == "over" and (scene.seat is None or not self._typed):
                return
            elif scene and scene.seat is not None and console.ended and not console.lines:
                deadline = min(deadline, trio.current_time() + _LINGER)
                if self._typed or self._offer or trio.current_time() >= deadline:
                    return
                with trio.move_on_at(deadline):
                    await console.stirred()
            else:
                if scene and scene.stage == "lobby" and console.ended and not console.lines:
                    self._connection._start_when_full()
                await console.stirred()

    def _is_due(self, line: str, scene: Scene) -> bool:
        command = _read(line)[0]
        if command == "rematch":
            return scene.stage == "over"
        if command == "carry":
            return scene.may_carry_on
        if command in ("hand", "table"):
            return scene.stage in ("playing", "over") or scene.seat is None
        return command in _AT_ONCE or self._offer is not None

    async def _obey(self, line: str, scene: Scene) -> None:
        (command, rest), say = _read(line), self._console.say
        if command in _LEAVE:
            self._left = True
        elif command in ("say", "chat"):
            if rest:
                self._connection.chat(rest)
        elif command in _REPORTS:
            say(*_report(command, scene))
        elif command in _LOBBY:
            self._arrange(command, rest.lower().split(), scene)
            await self._heard_back()
        elif command == "rematch":
            self._connection.rematch()
            await self._heard_back()
        elif command in ("carry", "wait"):
            if not scene.may_carry_on:
                raise BadInput("There is nothing to decide: the table goes on by itself.")
            if command == "carry":
                self._connection.carry_on()
        elif scene.stage == "between" and not line and scene.seat is not None:
            self._connection.ready()
        elif self._offer and scene.view:
            await self._move(command, line, scene, scene.view, self._offer)
        elif scene.stage == "lobby" and scene.hosting and not line:
            self._connection.start()
        elif line:
            say(f"{words.why_wait(scene)} Type help for the commands, or say TEXT to chat.")

    async def _heard_back(self) -> None:
        """So that a pipe's next line is read against the table as this one left it."""
        scene = self.scene
        with trio.move_on_after(_LINGER):
            while self.scene is scene and not self._typed:
                await self._console.stirred()

    async def _move(self, command: str, line: str, scene: Scene, view: View, offer: Move) -> None:
        if command != "hint":
            self._play(scene, advice.meant(view, line) if line else offer)
            return
        move = await hint(view)
        if self.scene and self.scene.turn_id == scene.turn_id:
            self._offer = move
            self._console.say(f"Hint: {move}. {reports.offer(view, move, Names.of(scene))}")

    def _play(self, scene: Scene, move: Move) -> None:
        if scene.turn_id is not None and self.scene and self.scene.turn_id == scene.turn_id:
            self._offer = None
            self._connection.play(move, scene.turn_id)

    def _arrange(self, command: str, given: list[str], scene: Scene) -> None:
        if not scene.hosting or scene.stage != "lobby":
            raise BadInput(f"Only the host can use {command}, and only in the lobby.")
        seats = {player.name.lower(): seat for seat, player in enumerate(scene.players)}
        seats |= {str(seat + 1): seat for seat in range(len(scene.players))}
        match command, [word for word in given if word not in ("a", "bot", "seat")]:
            case "start", []:
                self._connection.start()
            case "add", ([] | [_]) as named:
                self._connection.add_bot(named[0] if named else USUAL)
            case "level", [seat, level] if seat in seats:
                self._connection.set_bot(seats[seat], level)
            case "remove", [seat] if seat in seats:
                self._connection.remove(seats[seat])
            case "swap", [seat, other] if seat in seats and other in seats:
                self._connection.swap(seats[seat], seats[other])
            case _:
                raise BadInput(f"Seats go from 1 to {len(scene.players)}. {reports.HOST_COMMANDS}")


def _read(line: str) -> tuple[str, str]:
    """The command and what follows it. A slash starts chat, unless a command's name is all that follows."""
    command, _, rest = line.removeprefix("/").strip().partition(" ")
    known = command.lower() in ("say", "chat") or (
        command.lower() in (*_AT_ONCE, "hint", "rematch") and not rest
    )
    return (
        ("say", line[1:].strip()) if line.startswith("/") and not known else (command.lower(), rest.strip())
    )


def _report(command: str, scene: Scene) -> list[str]:
    match command:
        case "help" | "?":
            return [*reports.COMMANDS, *[reports.HOST_COMMANDS] * (scene.hosting and scene.stage == "lobby")]
        case "rules":
            return words.rules_in_force(scene)
        case "players":
            return reports.players(scene, time.monotonic())
        case "scores":
            return reports.scores(scene)
    if scene.view is None:
        return ["No tiles have been dealt yet."]
    if command == "table":
        return reports.table(scene.view, Names.of(scene))
    return ["You have no seat, so you have no hand." if scene.seat is None else reports.hand(scene.view)]
