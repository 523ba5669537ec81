"""What can be wrong with a bot that somebody wrote, at a table or in the arena."""

from p2pdomino.i18n import phrase

WRONG_SHAPE = phrase(
    "The bot {bot} must take one argument, the view, and return a move. "
    "A class or a factory must take none, and make such a bot."
)
CANNOT_START = phrase("The bot {bot} cannot be started: {cause}.")

ENDED = phrase("The bot {bot} crashed or ended, with exit code {code}.")
