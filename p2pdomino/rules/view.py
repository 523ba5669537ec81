"""What one seat may know.

Invariants:
- A view is made from the public position and one hand, so it has no secret to hide.
- It owns its copy of the position and never advances it: later moves do not change a view.
"""

from typing import TYPE_CHECKING

from p2pdomino.rules import refusals
from p2pdomino.rules.ends import End
from p2pdomino.rules.judge import judge
from p2pdomino.rules.moves import DRAW, Move, Played
from p2pdomino.rules.plan import Opener
from p2pdomino.rules.ruleset import Rules
from p2pdomino.rules.tiles import Tile, tiles_of

if TYPE_CHECKING:
    from p2pdomino.rules.layouts.line import Line
    from p2pdomino.rules.layouts.trains import Trains
    from p2pdomino.rules.layouts.tree import Tree
    from p2pdomino.rules.position import Position


class View:
    """A round as one seat, or a watcher, sees it at one moment."""

    __slots__ = ("_drawn", "_hand", "_history", "_picture", "_position", "_seat")

    def __init__(self, position: "Position", seat: int | None, hand: int, drawn: Tile | None) -> None:
        just_drew = seat is not None and seat == position.turn and position.log[-1:] == [(seat, DRAW)]
        self._position = position.copy()
        self._seat = seat
        self._hand = hand
        self._drawn = drawn if just_drew else None
        self._history: tuple[Played, ...] | None = None
        self._picture: Line | Tree | Trains | None = None

    @property
    def rules(self) -> Rules:
        return self._position.plan.rules

    @property
    def players(self) -> int:
        return self._position.players

    @property
    def seat(self) -> int | None:
        """None for a watcher."""
        return self._seat

    @property
    def turn(self) -> int | None:
        """None when the round is over."""
        return self._position.turn

    @property
    def number(self) -> int:
        """The round's number in its match, from 1."""
        return self._position.plan.number

    @property
    def starter(self) -> int:
        return self._position.starter

    @property
    def opener(self) -> Opener | None:
        """Who answered the call for the opening tile, if anybody did."""
        return self._position.opener

    @property
    def hand(self) -> tuple[Tile, ...]:
        return tiles_of(self._hand)

    @property
    def drawn(self) -> Tile | None:
        """The tile that this seat has just drawn, until its next move."""
        return self._drawn

    @property
    def unseen(self) -> tuple[Tile, ...]:
        """The tiles in the other hands and the boneyard, together."""
        return tiles_of(self._position.unplayed & ~self._hand)

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        """Empty unless it is this seat's turn."""
        if self._seat is None or self._seat != self._position.turn:
            return ()
        return self._position.moves_for(self._hand, self._drawn)

    @property
    def ends(self) -> tuple[End, ...]:
        """The places where the player in turn may lay a tile."""
        return self._position.layout.ends

    @property
    def history(self) -> tuple[Played, ...]:
        if self._history is None:
            self._history = tuple(map(Played._make, self._position.log))
        return self._history

    @property
    def counts(self) -> tuple[int, ...]:
        """How many tiles each seat holds."""
        return tuple(self._position.counts)

    @property
    def boneyard(self) -> int:
        """How many tiles lie face down, whether or not they may be drawn."""
        return self._position.boneyard

    @property
    def drawable(self) -> int:
        """How many of those may still be drawn."""
        return self._position.drawable

    @property
    def scores(self) -> tuple[int, ...]:
        """The points scored in play this round. The count of the last hands is in the round's result."""
        return self._position.scores

    @property
    def totals(self) -> tuple[int, ...]:
        """The match's totals before this round."""
        return self._position.plan.totals

    @property
    def layout(self) -> "Line | Tree | Trains":
        """A picture of the table."""
        if self._picture is None:
            self._picture = self._position.layout.picture(self.history)
        return self._picture

    def judge(self, move: Move | Tile | str) -> Move:
        """The canonical form of a move by this seat, or IllegalMove."""
        if self.turn is not None and self.turn != self._seat:
            raise refusals.not_your_turn()
        return judge(self._position, move, self._hand, self._drawn)

    def after(self, move: Move | Tile | str) -> "View":
        """The view after one of this seat's legal moves. A tile that it draws stays unseen."""
        made = move if isinstance(move, Move) and move in self.legal_moves else self.judge(move)
        view = View(self._position, self._seat, self._hand ^ made.tile.bit if made.tile else self._hand, None)
        view._position.apply(made)
        return view

    def _facts(self) -> tuple[object, ...]:
        public = (self._position.plan, self.starter, self.opener, self.counts, self.history)
        return (*public, self._seat, self._hand, self._drawn)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, View) and self._facts() == other._facts()

    def __hash__(self) -> int:
        return hash(self._facts())

    def __repr__(self) -> str:
        return (
            f"<View of {self.rules.game}: seat {self._seat}, hand {list(self.hand)}, ends {list(self.ends)}>"
        )

    def __reduce__(self) -> tuple[object, ...]:
        return View, (self._position, self._seat, self._hand, self._drawn)
