"""Arranging one's hand by the keyboard, in or out of turn. No key plays a tile meanwhile."""

from p2pdomino.client import intents
from p2pdomino.faces.terminal.drawing.canvas import Canvas, Input
from p2pdomino.faces.terminal.drawing.chrome import SPACE, KeyHint, enter_key
from p2pdomino.faces.terminal.drawing.table import Pick, draw_table
from p2pdomino.faces.terminal.pages.layers import Layers, TablePage
from p2pdomino.i18n import Phrase, phrase, sentences
from p2pdomino.rules import Tile

SHIFTS: dict[Input, int] = {"<": -1, ">": 1}


class Arranging(TablePage):
    takes_escape = True

    def __init__(self, layers: Layers) -> None:
        super().__init__(layers)
        self._marked = layers.model.picked and layers.model.picked.tile
        self._sort = -1
        self._sorted: Phrase | None = None

    def is_done(self) -> bool:
        return self.done or self.layers.model.page != "playing" or not self.layers.model.hand

    @property
    def _tile(self) -> Tile:
        hand = self.layers.model.hand
        return self._marked if self._marked and self._marked in hand else hand[0]

    def draw_body(self, canvas: Canvas) -> list[KeyHint]:
        model = self.layers.model
        how = phrase("Arrange your hand: < and > shift the marked tile, Space turns it, and ↑↓ sort.")
        assert model.table.view
        pick = Pick(sentence=sentences(self._sorted, how), lifted=self._tile)
        draw_table(canvas, model, model.table.view, pick, self.layers.client.clock())
        return [
            KeyHint("←→", phrase("tile", context="key"), "right"),
            KeyHint("< >", phrase("shift it", context="key"), ">"),
            KeyHint(SPACE, phrase("turn it", context="key"), " "),
            KeyHint("↑↓", phrase("sort", context="key"), "down"),
            enter_key(phrase("done", context="key")),
        ]

    def press(self, key: Input) -> None:
        model, self._marked = self.layers.model, self._tile
        at = model.hand.index(self._marked)
        sorts = [act for act in model.acts if isinstance(act.intent, intents.SortHand)]
        if key in ("left", "right"):
            self._marked = model.hand[(at + (1 if key == "right" else -1)) % len(model.hand)]
        elif key in SHIFTS:
            self._sorted = None
            self.layers.act(intents.MoveTile(str(self._marked), at + SHIFTS[key]))
        elif key == " ":
            self._sorted = None
            self.layers.act(intents.TurnTile(str(self._marked)))
        elif isinstance(key, intents.PickTile):
            self._marked = next((tile for tile in model.hand if str(tile) == key.what), self._marked)
        elif key in ("up", "down") and sorts:
            self._sort = (self._sort + (1 if key == "down" or self._sort < 0 else -1)) % len(sorts)
            self._sorted = sorts[self._sort].note
            self.layers.act(sorts[self._sort].intent)
        self.done = key in ("enter", "escape")
