"""The games, in the order that they are offered.

A game is a module here that defines `GAME`, and its name in `GROUPS`: `all_fives.py` is "all-fives".
"""

from importlib import import_module
from typing import Final

from p2pdomino.errors import BadInput
from p2pdomino.i18n import Phrase, all_of, phrase, sentences
from p2pdomino.i18n.values import quoted
from p2pdomino.rules.game import Game
from p2pdomino.rules.house import House, HouseRule, folded, is_called, suggestion

GROUPS: Final[dict[Phrase, tuple[str, ...]]] = {
    phrase("From the box"): ("classic", "spinner"),
    phrase("Empty your hand"): ("block", "draw", "matador"),
    phrase("Score as you play"): ("all-fives", "fives-and-threes", "bergen"),
    phrase("With a partner"): ("partnership", "cuban", "dominican", "puerto-rican", "jamaican", "brazilian"),
    phrase("Big sets"): ("chicken-foot", "mexican-train"),
}
GAMES: Final[tuple[str, ...]] = tuple(name for group in GROUPS.values() for name in group)
BY_NAME: Final[dict[str, Game]] = {
    name: import_module(f"{__name__}.{name.replace('-', '_')}").GAME for name in GAMES
}
_VARIANTS = {name: (game.name, house) for game in BY_NAME.values() for name, house in game.variants}


def find_game(name: object) -> Game:
    """By its name, or else by its title in any language."""
    for game in BY_NAME.values():
        if isinstance(name, str) and folded(name) == folded(game.name):
            return game
    for game in BY_NAME.values():
        if isinstance(name, str) and is_called(name, game.title):
            return game
    if isinstance(name, str) and folded(name) in _VARIANTS:
        return BY_NAME[_VARIANTS[folded(name)][0]]
    hint = suggestion(name, BY_NAME) or phrase("The games are {games}.", games=all_of(BY_NAME))
    raise BadInput(sentences(phrase("There is no game called {given}.", given=quoted(name)), hint))


def find_variant(name: object) -> House:
    """The house rules that a name implies, as Muggins is All Fives without the four-way double."""
    return _VARIANTS.get(folded(name), ("", {}))[1] if isinstance(name, str) else {}


def find_rule(game: Game, name: str) -> HouseRule:
    rules = {rule.name: rule for rule in game.house_rules}
    wanted = folded(name)
    for rule in rules.values():
        if wanted == folded(rule.name):
            return rule
    for rule in rules.values():
        if is_called(name, rule.label):
            return rule
    elsewhere = any(wanted == folded(rule.name) for other in BY_NAME.values() for rule in other.own_rules)
    hint = None if elsewhere else suggestion(name, rules)
    unknown = phrase("{game} has no house rule {given}.", game=game.title, given=quoted(name))
    raise BadInput(sentences(unknown, hint, phrase("It has {rules}.", rules=all_of(rules))))
