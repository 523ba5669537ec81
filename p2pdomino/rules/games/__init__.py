"""The games, in the order that they are offered. A new one needs a file here and a place in this list."""

from typing import Final

from p2pdomino.rules.game import Game
from p2pdomino.rules.games import (
    all_fives,
    block,
    chicken_foot,
    classic,
    cuban,
    draw,
    mexican_train,
    partnership,
    spinner,
)

_IN_ORDER = (classic, spinner, block, draw, all_fives, partnership, cuban, chicken_foot, mexican_train)
BY_NAME: Final[dict[str, Game]] = {module.GAME.name: module.GAME for module in _IN_ORDER}
GAMES: Final[tuple[str, ...]] = tuple(BY_NAME)
