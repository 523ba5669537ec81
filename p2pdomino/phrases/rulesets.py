"""What can be wrong with a choice of game, house rules, rules file or deal."""

from p2pdomino.phrases import phrase, template

NO_SUCH_GAME = template("There is no game called {given}.")
THE_GAMES = template("The games are {games}.")
DID_YOU_MEAN = template("Did you mean {name}?")
NO_SUCH_RULE = template("{game} has no house rule {given}.")
ITS_RULES = template("It has {rules}.")
WRONG_VALUE = template("{rule} takes {values}, not {given}.")
ANY_NUMBER = template("a number from {first} to {last}")
GIVEN_TWICE = template("{rule} is given twice, as {first} and as {second}.")
WRONG_PLAYERS = template("{game} is for {players} players, not {given}.")
WRONG_PLAYERS_FOR_TEAMS = template("{game} in teams is for {players} players, not {given}.")
TOO_FEW_TILES = template(
    "{players} hands of {size} need {needed} tiles, and {game} has {supply} to deal."
    " With {players} players, hand_size can be {most} at most."
)

AT = template("{place}: {problem}")
LINE = template("line {number}")
UNREADABLE = template("The rules file cannot be read ({cause}).")
NO_FILE_NAME = phrase("That cannot be the name of a file.")
TOO_LARGE_A_FILE = phrase("This is too large to be a rules file.")
NOT_TEXT = phrase("This is not a text file. Save the rules as plain text.")
NOT_A_RULE = template("{given} is not a rule. Write one a line, as hand_size = 6.")
ALREADY_SET = template("{rule} is already set to {value}. Keep one.")
OTHER_GAME = template("These rules are for {named}, but the game is already {game}.")
NO_SUCH_SETTING = template("There is no setting {given}.")
NO_GAME = phrase('The file names no game. Add a line such as game = "classic".')

ROUND_NOT_OVER = phrase("That round is not over yet.")
OTHER_PLAYERS = template("That round had {had} players, and this match has {has}.")
MATCH_OVER = phrase("The match is over.")
NOT_A_DEAL = phrase("A deal must hold each of the round's tiles once.")
NO_SUCH_ROUND = template("{game} has no round {given}.")
EMPTY_HAND = phrase("Every hand needs at least one tile.")
NAMED_TWICE = template("{tile} is named twice.")
NOT_IN_ROUND = template("{tile} is not among this round's tiles.")
ABOVE_THE_SET = template("first_double can be {most} at most with this set, not {given}.")
NOT_TOTALS = template(
    "Give one total for each of the {players} seats: a whole number from 0, equal for partners."
)
TARGET_REACHED = template("A total of {total} would have ended the match.")
NO_SUCH_SEAT = template("The seats are 0 to {last}, not {given}.")
