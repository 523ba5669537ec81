"""A person's own choices, which several screens offer."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple, Protocol

from p2pdomino.i18n import Phrase, phrase
from p2pdomino.i18n.languages import LANGUAGES
from p2pdomino.screens.blocks import Choice, Screen
from p2pdomino.screens.stack import Apply

Pips = Literal["usual", "coloured", "numerals", "pictures"]
LOOKS_AND_SOUND = phrase("Looks and sound")
_PIPS = {
    "usual": phrase("Usual", context="pips"),
    "coloured": phrase("Coloured", context="pips"),
    "numerals": phrase("Numerals", context="pips"),
    "pictures": phrase("Pictures", context="pips"),
}
_SWITCH = {"on": phrase("On", context="switch"), "off": phrase("Off", context="switch")}


class SetLanguage(NamedTuple):
    code: str


@dataclass(frozen=True)
class Display:
    """How one person sees and hears a table. msgspec decodes it, but the start screen need not load that."""

    large: bool = False
    contrast: bool = False
    pips: Pips = "usual"
    sound: bool = True


class HasDisplay(Protocol):
    @property
    def display(self) -> Display: ...


def language_choice(language: str) -> Choice:
    note = phrase("Everybody at a table reads their own.")
    return Choice(
        phrase("Language"), LANGUAGES, lambda code: Apply(SetLanguage(code)), value=language, note=note
    )


def display(viewer: HasDisplay) -> Screen:
    now = viewer.display

    def changed(**fields: Any) -> Apply:
        return Apply(replace(now, **fields))

    note = phrase("With pictures, a child who cannot count yet can match the tiles.")
    blocks = [
        _switch(phrase("Large text"), now.large, lambda on: changed(large=on)),
        _switch(phrase("High contrast"), now.contrast, lambda on: changed(contrast=on)),
        Choice(phrase("Pips"), _PIPS, lambda pips: changed(pips=pips), value=now.pips, note=note),
        _switch(phrase("Sound"), now.sound, lambda on: changed(sound=on)),
    ]
    return Screen(LOOKS_AND_SOUND, blocks)


def _switch(label: Phrase, is_on: bool, change: Callable[[bool], Apply]) -> Choice:
    return Choice(label, _SWITCH, lambda key: change(key == "on"), value="on" if is_on else "off")
