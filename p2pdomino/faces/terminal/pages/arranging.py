"""Arranging one's hand by the keyboard, in or out of turn. No key plays a tile meanwhile."""

from p2pdomino.client import intents
from p2pdomino.client.runner import ClientRunner
from p2pdomino.client.view_model import ViewModel
from p2pdomino.faces.terminal.drawing.chrome import KeyHint, enter_key
from p2pdomino.i18n import Phrase, phrase, sentences
from p2pdomino.rules import Tile

SHIFTS = {"<": -1, ">": 1}
KEYS = [
    KeyHint("←→", phrase("tile", context="key"), "right"),
    KeyHint("< >", phrase("shift it", context="key"), ">"),
    KeyHint("↑↓", phrase("sort", context="key"), "down"),
    enter_key(phrase("done", context="key")),
]


class Arranger:
    def __init__(self, client: ClientRunner, scene: ViewModel) -> None:
        self._client = client
        self._tile = (scene.picked and scene.picked.tile) or scene.hand[0]
        self._sort = -1
        self._sorted: Phrase | None = None

    def tile(self, scene: ViewModel) -> Tile:
        return self._tile if self._tile in scene.hand else scene.hand[0]

    @property
    def sentence(self) -> Phrase:
        return sentences(
            self._sorted, phrase("Arrange your hand: < and > shift the marked tile, and ↑↓ sort.")
        )

    def press(self, key: str, scene: ViewModel) -> bool:
        """Whether the arranging goes on."""
        hand, tile = scene.hand, self.tile(scene)
        at = hand.index(tile)
        sorts = [act for act in scene.acts if isinstance(act.intent, intents.SortHand)]
        if key in ("left", "right"):
            self._tile = hand[(at + (1 if key == "right" else -1)) % len(hand)]
        elif key in SHIFTS:
            self._sorted = None
            self._client.act(intents.MoveTile(str(tile), at + SHIFTS[key]))
        elif key.startswith("tile "):
            self._tile = hand[min(int(key[5:]), len(hand) - 1)]
        elif key in ("up", "down") and sorts:
            self._sort = (self._sort + (1 if key == "down" or self._sort < 0 else -1)) % len(sorts)
            self._sorted = sorts[self._sort].note
            self._client.act(sorts[self._sort].intent)
        return key not in ("enter", "escape")
