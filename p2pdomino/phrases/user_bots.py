"""What can be wrong with a bot that somebody wrote, at a table or in the arena."""

from p2pdomino.phrases import template

NO_SUCH_BOT = template("There is no bot {given}. Choose {levels}, file.py:function or cmd:COMMAND.")
NAME_THE_FUNCTION = template("Name the function too, as in {file}:my_bot.")
UNREADABLE_FILE = template("The bot file {file} cannot be read: {cause}.")
FILE_FAILED = template("The bot file {file} failed: {error}")
FILE_FAILED_ON_LINE = template("The bot file {file} failed on line {line}: {error}")
NO_SUCH_FUNCTION = template("{file} has no function {name}.")
IT_HAS = template("It has {names}.", context="a file of bots")
WRONG_SHAPE = template(
    "The bot {bot} must take one argument, the view, and return a move. "
    "A class or a factory must take none, and make such a bot."
)
NOT_ASYNC = template("The bot {bot} must be an ordinary function, not async.")
UNREADABLE_COMMAND = template("{bot} needs a command with all its quotes closed, as in cmd:./mybot.")
CANNOT_START = template("The bot {bot} cannot be started: {cause}.")

RAISED = template("The bot {bot} raised {error}")
NOT_A_MOVE = template("The bot {bot} returned {value}, which is not a move.")
ILLEGAL = template("The bot {bot} chose {move}. {why}")
NO_MOVE = template("The bot {bot} gave no move in {seconds} seconds.")
NOT_READY = template("The bot {bot} was still busy after {seconds} seconds.")
ENDED = template("The bot {bot} crashed or ended, with exit code {code}.")
HUNG_UP = template("The bot {bot} closed its output.")
NONSENSE = template(
    "The bot {bot} wrote {line}, which is not a line such as {example}. Anything else belongs on stderr."
)
LONG_LINE = template("The bot {bot} wrote a line of more than {limit} bytes.")
FLOOD = template("The bot {bot} printed more than {limit} MiB in one turn. The rest of it is dropped.")
WRONG_TURN = template("The bot {bot} answered turn {given} when it was asked about turn {asked}.")
NO_KEYBOARD = template(
    "The bot {bot} stopped at a breakpoint or asked for input, and nobody can answer it here. "
    "To debug it, run the arena with --jobs 1."
)

MOVES_INSTEAD = template("The bot {level} moves instead.")
GIVEN_UP = template("The bot {level} plays the rest of the match.")
IN_ROUND = template("That was in round {number}, at seat {seat}:")
