"""The games, in the order that they are offered.

A game is a module here that defines `GAME`, and its name in `GROUPS`: `all_fives.py` is "all-fives".
"""

from importlib import import_module
from typing import Final

from p2pdomino.errors import BadInput
from p2pdomino.i18n import Phrase, all_of, phrase, sentences
from p2pdomino.i18n.values import quoted
from p2pdomino.rules.game import Game
from p2pdomino.rules.house import HouseRule, folded, suggestion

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


def find_game(name: object) -> Game:
    for game in BY_NAME.values():
        if isinstance(name, str) and folded(name) == folded(game.name):
            return game
    hint = suggestion(name, BY_NAME) or phrase("The games are {games}.", games=all_of(BY_NAME))
    raise BadInput(sentences(phrase("There is no game called {given}.", given=quoted(name)), hint))


def find_rule(game: Game, name: str) -> HouseRule:
    rules = {rule.name: rule for rule in game.house_rules}
    wanted = folded(name)
    for rule in rules.values():
        if wanted == folded(rule.name):
            return rule
    elsewhere = any(wanted == folded(rule.name) for other in BY_NAME.values() for rule in other.own_rules)
    hint = None if elsewhere else suggestion(name, rules)
    unknown = phrase("{game} has no house rule {given}.", game=game.title, given=quoted(name))
    raise BadInput(sentences(unknown, hint, phrase("It has {rules}.", rules=all_of(rules))))
