"""Picking a move with the arrows, a letter or a click."""

from p2pdomino.rules import DRAW, PASS, Move, Tile, Trains, View
from p2pdomino.ui import advice
from p2pdomino.ui.drawing.chrome import Key
from p2pdomino.ui.drawing.rack import LETTERS
from p2pdomino.ui.words import Names, demand

_A_WORD = 3


class Picker:
    """Lives for one turn. `move` is always legal, and is what Enter plays."""

    def __init__(self, turn_id: int, view: View) -> None:
        self.id = turn_id
        self.view = view
        self.move = advice.suggested(view)
        self._choices = advice.choices(view)
        self._clicked: Move | None = None
        self._hinted: Move | None = None
        self._misses = 0
        """In the letters typed since the last other key, those that picked nothing."""

    @property
    def forced(self) -> bool:
        return self.view.legal_moves == (PASS,)

    @property
    def _ways(self) -> advice.Choice:
        return self._choice(self.move.tile or self.move)

    @property
    def _instead(self) -> Move:
        """What Space picks in place of a tile."""
        return PASS if PASS in self.view.legal_moves else DRAW

    def _choice(self, wish: Tile | Move) -> advice.Choice:
        return next((ways for ways in self._choices if wish is (ways[0].tile or ways[0])), ())

    def pause(self) -> None:
        """Whatever is typed next is not the same sentence."""
        self._misses = 0

    def hint(self, move: Move) -> None:
        self.move = self._hinted = move

    def sentence(self, names: Names) -> str:
        view = self.view
        if self.forced:
            return f"{advice.situation(view)} You pass."
        parts = [
            "Hint:" if self.move is self._hinted else advice.situation(view),
            f"Enter {advice.action(view, self.move, names)}.",
            advice.effect(view, self.move),
        ]
        if len(self._ways) > 1:
            parts.append("↑↓ picks the other place." if len(self._ways) == 2 else "↑↓ picks another place.")
        return " ".join(filter(None, (*parts, demand(view) if self.move.tile is None else "")))

    def keys(self) -> list[Key]:
        keys = [Key("←→", "tile", "right")] * (len(self._choices) > 1)
        keys += [Key("↑↓", "place", "down")] * (len(self._ways) > 1)
        keys.append(Key("Enter", "play" if self.move.tile else str(self.move), "enter"))
        if self.move.tile and self._instead in self.view.legal_moves:
            keys.append(Key("Space", str(self._instead), " "))
        return [*keys, Key("!", "hint", "!")]

    def confirms(self, key: str) -> bool:
        """Whether this is a second click on what is picked, which plays it."""
        wish = self._wish(key) if key.startswith(("tile ", "move ")) else None
        return self._clicked is self.move and wish is (self.move.tile or self.move)

    def press(self, key: str) -> str:
        """Returns the reason, if the key asked for what cannot be played, or is part of a sentence."""
        reason = self._pick(key)
        self._misses = self._misses + (bool(reason) or not self._wish(key)) if len(key) == 1 else 0
        return "Letters pick tiles. To chat, press / first." if self._misses >= _A_WORD else reason

    def _pick(self, key: str) -> str:
        ways = self._ways
        if key in ("left", "right"):
            step = 1 if key == "right" else -1
            self.move = self._choices[(self._choices.index(ways) + step) % len(self._choices)][0]
        elif key in ("up", "down"):
            place = ways.index(self.move) if self.move in ways else 0
            self.move = ways[(place + (1 if key == "down" else -1)) % len(ways)]
        elif key.startswith(("end ", "shows ")):
            return self._aim(*key.split())
        elif wish := self._wish(key):
            choice = self._choice(wish)
            if not choice:
                return advice.why_not(self.view, wish)
            self.move = self.move if choice is ways else choice[0]
            self._clicked = self.move if len(key) > 1 else None
        return ""

    def _wish(self, key: str) -> Tile | Move | None:
        if key == " ":
            return self._instead
        if key.startswith("move "):
            return Move.parse(key[5:])
        index = int(key[5:]) if key.startswith("tile ") else LETTERS.find(key) if len(key) == 1 else -1
        if index >= len(self.view.hand) and key.isupper():
            index = LETTERS.find(key.lower())
        return self.view.hand[index] if 0 <= index < len(self.view.hand) else None

    def _aim(self, by: str, place: str) -> str:
        """A click on an end: the picked tile goes there if it can, and otherwise the first that can."""
        ends = [end for end in self.view.ends if (end.name if by == "end" else str(end.shows)) == place]
        if not isinstance(self.view.layout, Trains) and not any(
            m.end == place for m in self.view.legal_moves
        ):
            # Of ends with the same effect, only one is named among the legal moves.
            ends = [end for end in self.view.ends if end.shows in {meant.shows for meant in ends}]
        names = {end.name for end in ends}
        there = [move for ways in (self._ways, *self._choices) for move in ways if move.end in names]
        if there:
            self.move = there[0]
        elif not any(tile.bit & end.fits for end in ends for tile in self.view.hand):
            return "None of your tiles can go there."
        return ""
