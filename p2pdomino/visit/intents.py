"""What a person or a script can ask of a visit.

Intents hold only what JSON can, and are tagged as the JSON lines name them, so a face can decode them as
they come. A `Command` needs nothing from the visit, and goes to the node as it is: the node refuses what
cannot be done.
"""

from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from p2pdomino.bots.levels import USUAL
from p2pdomino.rules import Rules

if TYPE_CHECKING:
    from p2pdomino.net.any_table import AnyTable

OFFERED_LEVELS = ("easy", "steady", "strong", "master")


Sort = Literal["number", "suit", "weight", "run"]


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


class SortHand(Intent, frozen=True, tag="sort"):
    by: Sort = "suit"


class MoveTile(Intent, frozen=True, tag="arrange"):
    tile: str
    to: int
    """Its new place in the hand, from 0."""


class Dismiss(Intent, frozen=True, tag="dismiss"):
    """Put a refusal away, as every other intent also does."""


class LeaveTable(Intent, frozen=True, tag="leave"):
    pass


class AskReview(Intent, frozen=True, tag="review"):
    pass


class ShowMoment(Intent, frozen=True, tag="moment"):
    """Of a review, from 1. Its summary is 0."""

    at: int


class PlayOn(Intent, frozen=True, tag="play_on"):
    """Against bots, from a moment of the review; with no `at`, from the one on show."""

    at: int | None = None


class Learn(Intent, frozen=True, tag="learn"):
    """A game's lesson, while the table has no match under way."""

    game: str


class TakeBack(Intent, frozen=True, tag="take_back"):
    pass


class StopStudying(Intent, frozen=True, tag="stop"):
    """Leave practice, or else the review."""


class Command(Intent, frozen=True):
    def send(self, table: "AnyTable") -> None:
        raise NotImplementedError


class Say(Command, frozen=True, tag="chat"):
    text: str

    def send(self, table: "AnyTable") -> None:
        table.chat(self.text)


class StartMatch(Command, frozen=True, tag="start"):
    def send(self, table: "AnyTable") -> None:
        table.start()


class StartWhenFull(Command, frozen=True, tag="start_when_full"):
    """Nobody is left to say when: the input has ended."""

    def send(self, table: "AnyTable") -> None:
        table._start_when_full()


class SeatBot(Command, frozen=True, tag="add_bot"):
    level: str = USUAL

    def send(self, table: "AnyTable") -> None:
        table.add_bot(self.level)


class SetLevel(Command, frozen=True, tag="set_bot"):
    seat: int
    level: str

    def send(self, table: "AnyTable") -> None:
        table.set_bot(self.seat, self.level)


class SwapSeats(Command, frozen=True, tag="swap"):
    seat: int
    other: int

    def send(self, table: "AnyTable") -> None:
        table.swap(self.seat, self.other)


class RemoveSeat(Command, frozen=True, tag="remove"):
    seat: int

    def send(self, table: "AnyTable") -> None:
        table.remove(self.seat)


class AskRematch(Command, frozen=True, tag="rematch"):
    def send(self, table: "AnyTable") -> None:
        table.rematch()


class CarryOnHere(Command, frozen=True, tag="carry_on"):
    def send(self, table: "AnyTable") -> None:
        table.carry_on()


class PauseTable(Command, frozen=True, tag="pause"):
    def send(self, table: "AnyTable") -> None:
        table.pause()


class EndPause(Command, frozen=True, tag="unpause"):
    def send(self, table: "AnyTable") -> None:
        table.unpause()


class StopForNow(Command, frozen=True, tag="adjourn"):
    def send(self, table: "AnyTable") -> None:
        table.adjourn()


class EndEarly(Command, frozen=True, tag="end_match"):
    def send(self, table: "AnyTable") -> None:
        table.end_match()


class AskForSeat(Command, frozen=True, tag="ask_for_seat"):
    def send(self, table: "AnyTable") -> None:
        table.ask_for_seat()


class GrantSeat(Command, frozen=True, tag="give_seat"):
    name: str
    seat: int

    def send(self, table: "AnyTable") -> None:
        table.give_seat(self.name, self.seat)


class ChangeTerms(Command, frozen=True, tag="change"):
    """What is not given stays. After a match, it opens the next lobby."""

    game: str | None = None
    house: dict[str, str | int | bool] = {}
    """With `game`: the house rules that differ from its usual ones."""
    sealed: bool | None = None
    turn_seconds: float | None = None
    """0 for no clock."""
    hints: bool | None = None

    def send(self, table: "AnyTable") -> None:
        """Raises `BadInput` for rules or a clock that cannot be."""
        rules = None if self.game is None else Rules.named(self.game, **self.house)
        clock = ... if self.turn_seconds is None else self.turn_seconds or None
        table.change(rules, sealed=self.sealed, turn_seconds=clock, hints=self.hints)


class HintTaken(Command, frozen=True, tag="took_hint"):
    """What a visit tells the others after `AskHint`."""

    def send(self, table: "AnyTable") -> None:
        table.took_hint()


class ResultRead(Command, frozen=True, tag="ready"):
    def send(self, table: "AnyTable") -> None:
        table.ready()


class AnswerTurn(Command, frozen=True, tag="answer"):
    """What a visit makes of a move, once it knows the turn. A face sends `PlayMove`."""

    move: str
    turn: int

    def send(self, table: "AnyTable") -> None:
        table.play(self.move, self.turn)
