"""The built-in bots. A bot is a function from a View to a Move."""

from p2pdomino.bots.levels import LEVELS, Bot, named

__all__ = ["LEVELS", "Bot", "named"]
