"""What a person or a script can ask of a table.

One class is all of a command: what a screen offers, the JSON line, the node's input and, if the host has to
do it, the message. `PUBLIC` is the list from which every face reads its input.
"""

from typing import ClassVar, Literal

from msgspec import field

from p2pdomino.i18n import Phrase, phrase, sentences
from p2pdomino.wire.fields import Word
from p2pdomino.wire.frames import Message

Sort = Literal["number", "suit", "weight", "run"]
Reaction = Literal["clap", "wow", "laugh", "ouch", "slam"]


class Command(Message, frozen=True):
    word: ClassVar[Phrase | None] = None
    """What is typed for it in the plain mode. Without one, no script or page can send it either."""


# The player's own node does these, or turns them into a message of the protocol.


class Play(Command, frozen=True, tag="move"):
    """A move as the engine reads it. With no `id`, it is for the latest turn."""

    word = sentences()  # a move is typed with no word before it
    move: str
    id: int | None = None


class Say(Command, frozen=True, tag="chat"):
    word = phrase("say", context="command")
    text: str


class Pause(Command, frozen=True, tag="pause"):
    word = phrase("pause", context="command")


class Unpause(Command, frozen=True, tag="unpause"):
    word = phrase("unpause", context="command")


class AskForSeat(Command, frozen=True, tag="ask_for_seat"):
    """A watcher waits for one. A player takes their own back from a bot."""

    word = phrase("sit", context="command")


class Save(Command, frozen=True, tag="save"):
    """After the disk has failed: try again, or move this table's files to that folder."""

    word = phrase("save", context="command")
    folder: str | None = None


class KeepOrder(Command, frozen=True, tag="keep_order"):
    """How the player has arranged their hand. It is stored, and never sent."""

    by: Sort = "number"
    tiles: tuple[str, ...] = ()
    """If any was moved by hand."""
    turned: tuple[str, ...] = ()


class StartWhenFull(Command, frozen=True, tag="start_when_full"):
    """Nobody is left to say when: the input has ended."""


class Leave(Command, frozen=True, tag="leave"):
    pass


# Done by the host, for any guest.


class ForHost(Command, frozen=True):
    pass


class Reading(ForHost, frozen=True, tag="reading"):
    """The player is still looking at the result of the last match."""


class Ready(ForHost, frozen=True, tag="ready"):
    pass


class Hinted(ForHost, frozen=True, tag="hinted"):
    pass


class React(ForHost, frozen=True, tag="react"):
    """Everybody sees it, and no record keeps it. A `slam` follows the move that goes out."""

    word = phrase("react", context="command")
    reaction: Reaction


class CarryOn(ForHost, frozen=True, tag="carry_on"):
    """Without those who are missing."""

    word = phrase("carry on", context="command")


class StandIn(ForHost, frozen=True, tag="stand_in"):
    word = phrase("bot", context="command")
    seat: int


# Done by the host, for whoever runs the room.


class ForRunner(ForHost, frozen=True):
    pass


class Start(ForRunner, frozen=True, tag="start"):
    word = phrase("start", context="command")


class AddBot(ForRunner, frozen=True, tag="add_bot"):
    word = phrase("add", context="command")
    level: str | None = None


class SetBot(ForRunner, frozen=True, tag="set_bot"):
    word = phrase("level", context="command")
    seat: int
    level: str


class Swap(ForRunner, frozen=True, tag="swap"):
    word = phrase("swap", context="command")
    seat: int
    other: int


class Remove(ForRunner, frozen=True, tag="remove"):
    """With both a seat and a name, it is refused unless they agree."""

    word = phrase("remove", context="command")
    seat: int | None = None
    name: str | None = None


class LetIn(ForRunner, frozen=True, tag="let_in"):
    word = phrase("allow", context="command")
    name: str


class GiveSeat(ForRunner, frozen=True, tag="give_seat"):
    word = phrase("give", context="command")
    name: str
    seat: int


class GiveBack(ForRunner, frozen=True, tag="give_back"):
    """Each of these seats, to whoever says that it is theirs."""

    word = phrase("give", context="command")
    seats: tuple[int, ...]


class Decline(ForRunner, frozen=True, tag="decline"):
    """Whoever says that this seat is theirs does not get it."""

    word = phrase("decline", context="command")
    seat: int


class Appoint(ForRunner, frozen=True, tag="appoint"):
    """Who runs the room, beside the host."""

    word = phrase("appoint", context="command")
    name: str


class Change(ForRunner, frozen=True, tag="change"):
    """What is not given stays. After a match, it opens the next lobby."""

    word = phrase("change", context="command")
    game: Word | None = None
    house: dict[str, str | int | bool] = field(default_factory=dict)
    """With `game`: the house rules that differ from its usual ones."""
    sealed: bool | None = None
    turn_seconds: float | None = None
    """0 for no clock."""
    hints: bool | None = None


class Rematch(ForRunner, frozen=True, tag="rematch"):
    word = phrase("rematch", context="command")


class EndMatch(ForRunner, frozen=True, tag="end_match"):
    word = phrase("finish", context="command")


class Adjourn(ForRunner, frozen=True, tag="adjourn"):
    word = phrase("adjourn", context="command")


ALL = [
    kind
    for base in (Command, ForHost, ForRunner)
    for kind in base.__subclasses__()
    if kind.__struct_config__.tag and kind not in (ForHost, ForRunner)
]
PUBLIC = [kind for kind in ALL if kind.word is not None]
