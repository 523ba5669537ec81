"""What can be wrong with a choice of game, house rules, rules file or deal."""

from p2pdomino.i18n import phrase

AT = phrase("{place}: {problem}")
LINE = phrase("line {number}")
