"""From a typed line to what it asks of the visit."""

from typing import NamedTuple

from p2pdomino.phrases import Phrase, sentences
from p2pdomino.rules import PASS
from p2pdomino.table.scene import Scene
from p2pdomino.visit import intents
from p2pdomino.visit.intents import Intent
from p2pdomino.visit.scene import VisitScene
from p2pdomino.words import Reader, commands, reports, table

_OF_THE_ROUND = ("hand", "ends", "last", "history", "table")
REPORTS = ("help", "players", "scores", "rules", *_OF_THE_ROUND)
_LOBBY = ("start", "add", "level", "remove", "swap")
_PLAIN: dict[str, Intent] = {
    "quit": intents.LeaveTable(),
    "rematch": intents.AskRematch(),
    "hint": intents.AskHint(),
}


class TypedLine(NamedTuple):
    command: str
    """In English; empty for a move and for an empty line."""
    rest: str


def read(line: str, reader: Reader) -> TypedLine:
    """A slash starts chat, unless a command's name is all that follows."""
    word, _, rest = line.removeprefix("/").strip().partition(" ")
    command = commands.command_of(word, reader)
    if line.startswith("/") and command != "say" and (rest or command not in commands.COMMANDS):
        return TypedLine("say", line[1:].strip())
    return TypedLine(command, rest.strip()) if command in commands.COMMANDS else TypedLine("", line)


def may_choose(scene: VisitScene) -> bool:
    """A pass that cannot be avoided is played for the player."""
    return scene.choices not in ((), ((PASS,),))


def is_due(line: TypedLine, scene: VisitScene) -> bool:
    """Whether a line from a pipe can act now."""
    live = scene.live
    if line.command == "rematch":
        return live.stage == "over"
    if line.command == "carry":
        return live.may_carry_on
    if line.command in _OF_THE_ROUND:
        return live.stage in ("playing", "over") or live.seat is None
    return line.command not in ("", "hint") or may_choose(scene)


def intent_of(line: TypedLine, scene: VisitScene, reader: Reader) -> Intent | Phrase | None:
    """Or else what to answer, if anything."""
    live, (command, rest) = scene.live, line
    if command == "say":
        return intents.Say(rest) if rest else None
    if command in _PLAIN:
        return _PLAIN[command]
    if command in _LOBBY:
        allowed = live.hosting and live.stage == "lobby"
        return _arranging(line, live, reader) if allowed else reports.for_host_only(command)
    if command:
        if not live.may_carry_on:
            return reports.NOTHING_TO_DECIDE
        return intents.CarryOnHere() if command == "carry" else None
    if not rest:
        # A rematch has to be typed: someone who hurries through a match with Enter would never get out.
        wanted = scene.page == "lobby" or (scene.main and scene.main.kind != "rematch")
        return intents.DoMain() if wanted else None
    if scene.choices:
        return intents.PlayMove(commands.notation(rest, reader, live.view, scene.voice))
    return sentences(table.why_wait(live), reports.OUT_OF_TURN)


def _arranging(line: TypedLine, scene: Scene, reader: Reader) -> Intent | Phrase:
    seats = {commands.folded(player.name): seat for seat, player in enumerate(scene.players)}
    seats |= {str(seat + 1): seat for seat in range(len(scene.players))}
    levels = commands.vocabulary(table.LEVELS, reader)
    given = [word for word in commands.folded(line.rest).split() if word not in ("a", "bot", "seat")]
    match line.command, given:
        case "start", []:
            return intents.StartMatch()
        case "add", []:
            return intents.SeatBot()
        case "add", [level]:
            return intents.SeatBot(levels.get(level, level))
        case "level", [seat, level] if seat in seats:
            return intents.SetLevel(seats[seat], levels.get(level, level))
        case "remove", [seat] if seat in seats:
            return intents.RemoveSeat(seats[seat])
        case "swap", [seat, other] if seat in seats and other in seats:
            return intents.SwapSeats(seats[seat], seats[other])
    return reports.wrong_seats(scene)
