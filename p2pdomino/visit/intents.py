"""What a person or a script can ask of a visit.

Intents hold only what JSON can, and are tagged as the JSON lines name them, so a face can decode them as
they come. A `Command` needs nothing from the visit, and goes to the node as it is: the node refuses what
cannot be done.
"""

from typing import TYPE_CHECKING

from msgspec import Struct

from p2pdomino.bots.levels import USUAL

if TYPE_CHECKING:
    from p2pdomino.net.connection import Connection

OFFERED_LEVELS = ("easy", "steady", "strong")


class Intent(Struct, frozen=True):
    pass


class DoMain(Intent, frozen=True, tag="main"):
    """Do what the scene's sentence says."""


class PickTile(Intent, frozen=True, tag="pick"):
    what: str
    """A tile, `draw`, `pass`, or a whole move in the notation."""


class PickNext(Intent, frozen=True, tag="pick_next"):
    step: int = 1


class PickPlace(Intent, frozen=True, tag="pick_place"):
    step: int = 1


class PickEnd(Intent, frozen=True, tag="pick_end"):
    """An end, by its name or by the half that it shows."""

    name: str | None = None
    shows: str | None = None


class PlayMove(Intent, frozen=True, tag="move"):
    """A move as the engine reads it. With no `id`, it is for the latest turn."""

    move: str
    id: int | None = None


class AskHint(Intent, frozen=True, tag="hint"):
    pass


class Dismiss(Intent, frozen=True, tag="dismiss"):
    """Put a refusal away, as every other intent also does."""


class LeaveTable(Intent, frozen=True, tag="leave"):
    pass


class Command(Intent, frozen=True):
    def send(self, table: "Connection") -> None:
        raise NotImplementedError


class Say(Command, frozen=True, tag="chat"):
    text: str

    def send(self, table: "Connection") -> None:
        table.chat(self.text)


class StartMatch(Command, frozen=True, tag="start"):
    def send(self, table: "Connection") -> None:
        table.start()


class StartWhenFull(Command, frozen=True, tag="start_when_full"):
    """Nobody is left to say when: the input has ended."""

    def send(self, table: "Connection") -> None:
        table._start_when_full()


class SeatBot(Command, frozen=True, tag="add_bot"):
    level: str = USUAL

    def send(self, table: "Connection") -> None:
        table.add_bot(self.level)


class SetLevel(Command, frozen=True, tag="set_bot"):
    seat: int
    level: str

    def send(self, table: "Connection") -> None:
        table.set_bot(self.seat, self.level)


class SwapSeats(Command, frozen=True, tag="swap"):
    seat: int
    other: int

    def send(self, table: "Connection") -> None:
        table.swap(self.seat, self.other)


class RemoveSeat(Command, frozen=True, tag="remove"):
    seat: int

    def send(self, table: "Connection") -> None:
        table.remove(self.seat)


class AskRematch(Command, frozen=True, tag="rematch"):
    def send(self, table: "Connection") -> None:
        table.rematch()


class CarryOnHere(Command, frozen=True, tag="carry_on"):
    def send(self, table: "Connection") -> None:
        table.carry_on()


class ResultRead(Command, frozen=True, tag="ready"):
    def send(self, table: "Connection") -> None:
        table.ready()


class AnswerTurn(Command, frozen=True, tag="answer"):
    """What a visit makes of a move, once it knows the turn. A face sends `PlayMove`."""

    move: str
    turn: int

    def send(self, table: "Connection") -> None:
        table.play(self.move, self.turn)
