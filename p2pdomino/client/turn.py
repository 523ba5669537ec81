"""Picking a move."""

from collections.abc import Sequence

from p2pdomino.client import advice
from p2pdomino.client.intents import PickEnd, PickNext, PickPlace, PickTile
from p2pdomino.client.narration.prompts import NOTHING_FITS_THERE
from p2pdomino.errors import BadInput
from p2pdomino.i18n import Phrase
from p2pdomino.rules import PASS, Move, Tile, Trains, View

Picking = PickTile | PickNext | PickPlace | PickEnd


class OpenTurn:
    """Lives until its turn is answered. `move` is always legal, and is what the main action plays."""

    def __init__(self, turn_id: int, view: View, began: float, order: Sequence[Tile]) -> None:
        self.id, self.view, self.began = turn_id, view, began
        self.choices = advice.choices(view, order)
        self.move = advice.suggested(view)
        self.hints: dict[Move, Phrase] = {}
        """The hinted move, with its reason."""
        self.wants_hint = False

    @property
    def forced(self) -> bool:
        return self.view.legal_moves == (PASS,)

    @property
    def is_new(self) -> bool:
        """False when a turn goes on after a draw or a double."""
        return not self.view.history or self.view.history[-1].seat != self.view.turn

    @property
    def ways(self) -> advice.Ways:
        return self._ways_of(self.move)

    def pick(self, intent: Picking) -> None:
        """Raises `IllegalMove` or `BadInput`, with the reason."""
        ways = self.ways
        match intent:
            case PickNext(step):
                self.move = self.choices[(self.choices.index(ways) + step) % len(self.choices)][0]
            case PickPlace(step):
                self.move = ways[((ways.index(self.move) if self.move in ways else 0) + step) % len(ways)]
            case PickEnd():
                self._aim(intent)
            case PickTile(what) if "@" in what:
                self.move = self.view.judge(what)
            case PickTile(what):
                wish = Move.parse(what)
                if not (wanted := self._ways_of(wish)):
                    self.view.judge(wish.tile or wish)
                self.move = self.move if wanted is ways else wanted[0]

    def _ways_of(self, wish: Move) -> advice.Ways:
        return next((ways for ways in self.choices if (wish.tile or wish) is (ways[0].tile or ways[0])), ())

    def _aim(self, at: PickEnd) -> None:
        """The picked tile goes there if it can, and otherwise the first that can."""
        view = self.view
        ends = [end for end in view.ends if end.name == at.name or str(end.shows) == at.shows]
        if not isinstance(view.layout, Trains) and not any(
            move.tile and move.end == at.name for move in view.legal_moves
        ):
            # Of ends with the same effect, only one is named among the legal moves.
            ends = [end for end in view.ends if end.shows in {meant.shows for meant in ends}]
        names = {end.name for end in ends}
        there = [move for ways in (self.ways, *self.choices) for move in ways if move.end in names]
        if there:
            self.move = there[0]
        elif not any(tile.bit & end.fits for end in ends for tile in view.hand):
            raise BadInput(NOTHING_FITS_THERE)
