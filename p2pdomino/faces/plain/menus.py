"""Menus as numbered lists."""

from collections.abc import Callable

from p2pdomino.client.narration import questions
from p2pdomino.client.narration.commands import command_of, folded
from p2pdomino.errors import BadInput
from p2pdomino.faces.plain.console import Console
from p2pdomino.i18n import Phrase, joined, phrase
from p2pdomino.screens.menu import Item, Menu


async def go_through(console: Console, first: Menu, answered: Callable[[], bool]) -> None:
    """Until the player has answered, the input has ended, or they have gone back from the first menu."""
    opened = [first]
    while opened and not answered():
        menu, translator = opened[-1], console.translator
        items = [*menu.items(), *([menu.dial()] if menu.dial else [])]
        console.say(menu.remark())
        for number, each in enumerate(items, 1):
            console.say(joined((each.heading, ":"), "") if each.heading else None, _line(number, each))
        named = {folded(translator.say(item.label)): item for item in items}
        named |= {str(number): item for number, item in enumerate(items, 1)} | {"": items[0]}
        while (line := await console.ask(questions.pick_one(len(items)))) is not None:
            if folded(line) in named or command_of(line, translator) in ("back", "quit"):
                break
        if line is None or (folded(line) not in named and command_of(line, translator) == "quit"):
            return
        if (item := named.get(folded(line))) is None:
            opened.pop()
            continue
        try:
            if item.choose:
                opened += filter(None, [item.choose()])
            else:
                await _fill_in(console, item)
        except BadInput as refusal:
            console.say(refusal.phrase)


def _line(number: int, item: Item) -> Phrase:
    value = phrase("{value} (changed)", value=item.shown) if item.changed else item.shown
    return joined((f"  {number}. ", item.label, *((": ", value) if item.value else ()), ". ", item.note), "")


async def _fill_in(console: Console, item: Item) -> None:
    question = questions.value_for(item.label, [*item.options.values()], numeric=item.numeric)
    text = await console.ask(question, secret=item.secret)
    if not text or not item.write:
        return
    if item.options and not (item.numeric and text.isdigit()):
        spellings = {key: folded(console.translator.say(name)) for key, name in item.options.items()}
        meant = [key for key, name in spellings.items() if folded(text) in (folded(key), name, *name.split())]
        if len(meant) != 1:
            raise BadInput(questions.takes_only(item.label, [*item.options.values()]))
        text = meant[0]
    console.say(item.write(text))
