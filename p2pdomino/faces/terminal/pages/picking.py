"""The keys and clicks of a turn, as intents: arrows, a tile's letter, and the start of a typed move."""

import re

from p2pdomino.client import intents
from p2pdomino.client.narration import prompts, table
from p2pdomino.client.narration.perspective import ACTS
from p2pdomino.client.runner import ClientRunner
from p2pdomino.client.view_model import ViewModel
from p2pdomino.faces.terminal.drawing.chrome import KeyHint, enter_key
from p2pdomino.faces.terminal.drawing.rack import LETTERS
from p2pdomino.i18n import Phrase, phrase, sentences
from p2pdomino.i18n.translator import Translator
from p2pdomino.rules import DRAW, PASS, Move

SPACE = phrase("Space", context="key")
_A_WORD = 3
_ARROWS: dict[str, intents.Intent] = {
    "left": intents.PickNext(-1),
    "right": intents.PickNext(1),
    "up": intents.PickPlace(-1),
    "down": intents.PickPlace(1),
}
_TO_CHAT = phrase("To chat, press / first.")


class Picker:
    def __init__(self, client: ClientRunner) -> None:
        self._client = client
        self._letters = ""
        self._misses = 0
        """In the letters typed since the last other key, those that picked nothing."""
        self._clicked: tuple[int | None, Move | None] = (None, None)
        """The turn and the move that the last key picked, if it was a click."""

    def typed_move(self, key: str, translator: Translator) -> str:
        """Letters pick tiles, so a typed move is known by how it starts. Returns that start."""
        self._letters = (self._letters + key)[-3:] if len(key) == 1 else ""
        acts = "|".join(re.escape(translator.say(word)[:3]) for word in ACTS.values())
        found = re.search(rf"(?:[0-9*\[]|[sw][-|:0-9]|dr|pas|{acts})$", self._letters, re.IGNORECASE)
        if found:
            self._letters, self._misses = "", 0
        return found[0] if found else ""

    def press(self, key: str, scene: ViewModel) -> None:
        client, clicked, wish = self._client, self._clicked, _wish(key, scene)
        misses, self._misses, self._clicked = self._misses, 0, (None, None)
        if key == "enter" or (
            len(key) > 1 and clicked == (scene.live.turn_id, scene.picked) and _is(wish, scene)
        ):
            client.act(intents.DoMain())
        elif not scene.picked:
            if key.startswith("tile ") or (len(key) == 1 and key != " "):
                client.warn(sentences(table.why_wait(scene.live), _TO_CHAT))
        elif key in _ARROWS:
            client.act(_ARROWS[key])
        elif key == "!":
            client.act(intents.AskHint())
        elif key.startswith(("end ", "shows ")):
            by, place = key.split()
            client.act(intents.PickEnd(name=place) if by == "end" else intents.PickEnd(shows=place))
        elif len(key) == 1 and key.isalpha() and not key.isascii() and misses + 1 < _A_WORD:
            self._misses = misses + 1
            client.warn(phrase("The letters a to z pick tiles. Arrows and digits work on any keyboard."))
        else:
            client.act(intents.PickTile(wish) if wish else intents.Dismiss())
            after = client.scene or scene
            if len(key) == 1:
                self._misses = misses + (not wish or after.refused)
            elif wish and not after.refused:
                self._clicked = (after.live.turn_id, after.picked)
            if self._misses >= _A_WORD:
                client.warn(sentences(phrase("Letters pick tiles."), _TO_CHAT))


def turn_keys(scene: ViewModel) -> list[KeyHint]:
    assert scene.main and scene.picked
    keys = [KeyHint("←→", phrase("tile", context="key"), "right")] * (len(scene.choices) > 1)
    keys += [KeyHint("↑↓", phrase("place", context="key"), "down")] * (len(scene.ways) > 1)
    keys.append(enter_key(scene.main.label))
    if scene.picked.tile and (_instead(scene),) in scene.choices:
        keys.append(KeyHint(SPACE, prompts.ACT_LABELS[_instead(scene)], " "))
    return [*keys, *[KeyHint("!", phrase("hint", context="key"), "!")] * scene.live.hints]


def other_places(scene: ViewModel) -> Phrase | None:
    if len(scene.ways) < 2 or scene.refused or scene.thinking:
        return None
    return phrase("↑↓ picks the other place.") if len(scene.ways) == 2 else phrase("↑↓ picks another place.")


def _instead(scene: ViewModel) -> Move:
    """What Space picks in place of a tile."""
    return PASS if (PASS,) in scene.choices else DRAW


def _is(wish: str, scene: ViewModel) -> bool:
    return scene.picked is not None and wish == str(scene.picked.tile or scene.picked)


def _wish(key: str, scene: ViewModel) -> str:
    """The tile that a key or a click asks for, or "draw" or "pass", or nothing."""
    if key == " ":
        return str(_instead(scene))
    if key.startswith("move "):
        return key[5:]
    hand = scene.hand
    index = int(key[5:]) if key.startswith("tile ") else LETTERS.find(key) if len(key) == 1 else -1
    if index >= len(hand) and key.isupper():
        index = LETTERS.find(key.lower())
    return str(hand[index]) if 0 <= index < len(hand) else ""
