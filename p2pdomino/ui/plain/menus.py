"""Menus as numbered lists."""

from collections.abc import Callable

from p2pdomino.errors import BadInput
from p2pdomino.rules.phrases import listed
from p2pdomino.ui.menu import Item, Menu
from p2pdomino.ui.plain.console import Console


async def go_through(console: Console, first: Menu, answered: Callable[[], bool]) -> None:
    """Until the player has answered, the input has ended, or they have gone back from the first menu."""
    opened = [first]
    while opened and not answered():
        items = opened[-1].items()
        console.say(opened[-1].remark(), *(_line(number, item) for number, item in enumerate(items, 1)))
        while (
            line := await console.ask(f"Type a number from 1 to {len(items)}, or back. Enter takes 1.")
        ) is not None:
            named = {item.label.lower(): item for item in items} | {
                str(n): item for n, item in enumerate(items, 1)
            }
            if line.lower() in named or line.lower() in ("", "back", "quit"):
                break
        if line is None or line.lower() == "quit":
            return
        if line.lower() == "back":
            opened.pop()
            continue
        item = named[line.lower() or "1"]
        try:
            if item.choose:
                opened += filter(None, [item.choose()])
            else:
                await _fill_in(console, item)
        except BadInput as refusal:
            console.say(str(refusal))


def _line(number: int, item: Item) -> str:
    value = f": {item.value}{' (changed)' * item.changed}" * bool(item.value)
    return f"  {number}. {item.label}{value}. {item.note}"


async def _fill_in(console: Console, item: Item) -> None:
    options = f" ({listed((*item.options, *['another number'] * item.numeric))})" if item.options else ""
    text = await console.ask(f"{item.label}{options}?", secret=item.secret)
    if not text or not item.write:
        return
    if item.options and not (item.numeric and text.isdigit()):
        meant = [option for option in item.options if text.lower() in (option, *option.split())]
        if len(meant) != 1:
            raise BadInput(f"{item.label} takes {listed(item.options)}.")
        text = meant[0]
    console.say(*filter(None, [item.write(text)]))
