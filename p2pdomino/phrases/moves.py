"""Why a move or a tile was refused."""

from p2pdomino.phrases import phrase, plural, template

ROUND_OVER = phrase("The round is over.")
NOT_YOUR_TURN = phrase("It is not your turn.")
AMBIGUOUS = template("{tile} can be laid in more than one way. Choose {moves}.")

A_TILE = phrase("a tile")
YOU_OPEN = template("You open the round: lay {tiles}.")
MUST_DRAW = phrase("You must draw before you can pass.")
NO_PASS_YET = template("You cannot pass yet: lay {tiles}, or draw.")
MUST_PLAY = template("You can play, so you must: lay {tiles}.")

SO_LAY = template("{reason}: lay {tiles}.")
SO_LAY_OR_PASS = template("{reason}: lay {tiles}, or pass.")
SO_PASS = template("{reason}: pass.")
NOBODY_DRAWS = phrase("Nobody draws in this game")
BONEYARD_EMPTY = phrase("The boneyard is empty")
RESERVED = plural("The last tile is never drawn", "The last {count} tiles are never drawn")
LAID_ALREADY = phrase("You have laid a tile this turn")
DREW_ALREADY = phrase("You have drawn already")

NOT_IN_SET = template("This game's set has no {tile}.")
ON_THE_TABLE = template("{tile} is already on the table.")
NOT_HELD = template("You do not hold {tile}.")
ONLY_DRAWN_OR_PASS = phrase("After drawing you may lay only the tile that you drew, or pass.")
OPEN_HEAVIEST = template("You must open with your heaviest tile: {tiles}.")
OPEN_WITH = template("You must open with {tile}.")
ONLY_THESE_OPEN = template("Only {tiles} can open this round.")

FITS_NO_END = template("{tile} fits no open end: you need {numbers}.")
FITS_NO_DEMAND = template("{tile} does not fit, and {demand}: you need {numbers}.")
A_NUMBER = template("a {number}")
AN_EIGHT_OR_ELEVEN = template("an {number}")
NOT_DEALT = template("{tile} is left out of this round.")
ONE_OF_NUMBERS = template("one of {numbers}")

COVER_FIRST = template("{double} must be covered first")
CHAIN_STAYS = phrase("a chain stays on your own train")
WAITING = plural("{double} is waiting for {count} more tile", "{double} is waiting for {count} more tiles")

TRY = template("Try {moves}.")
WRONG_WAY_ROUND = template("{tile} does not go there that way round.")
WRONG_END = template("{tile} does not fit {end}, which shows {shows}.")
FIRST_NEEDS_NO_END = phrase("The first tile needs no end.")
NO_END_SHOWS = template("No open end shows {number}.")
NO_END_SHOWS_BECAUSE = template("No open end shows {number}: {demand}.")
NOT_AN_END = template("{given} is not an open end.")
NOT_AN_END_BECAUSE = template("{given} is not an open end: {demand}.")

NOT_A_MOVE = template("{given} is not a move. Try 5-3, 5-3 on 3, draw or pass.")
NOT_NOTATION = template("{given} is not a move, such as 3-5@R, 6-6, draw or pass.")
NOT_A_TILE = template("{given} is not a tile. Write one as 6-3.")
NO_SUCH_TILE = template("No set has the tile {one}-{other}.")
NO_SUCH_END = template("No game has an end called {given}.")

NOTHING_TO_DRAW = phrase("The boneyard is empty.")
ONLY_DRAWN = phrase("After drawing you may lay only the tile that you drew.")

# For a guest, who has only the code of the host's refusal.
BY_CODE = {
    "round_over": ROUND_OVER,
    "not_your_turn": NOT_YOUR_TURN,
    "must_draw": MUST_DRAW,
    "only_drawn": ONLY_DRAWN,
    "ambiguous": phrase("That tile can be laid in more than one way."),
    "must_play": phrase("You can play, so you must."),
    "no_draw": phrase("You cannot draw now."),
    "not_held": phrase("You do not hold that tile."),
    "wrong_opening": phrase("That tile cannot open this round."),
    "no_fit": phrase("That tile does not fit there."),
    "no_end": phrase("That is not an open end."),
    "unreadable": phrase("That is not a move."),
}
