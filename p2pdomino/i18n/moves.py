"""Why a move or a tile was refused."""

from p2pdomino.i18n import phrase

ROUND_OVER = phrase("The round is over.")
NOT_YOUR_TURN = phrase("It is not your turn.")

A_TILE = phrase("a tile")
MUST_DRAW = phrase("You must draw before you can pass.")


NOT_HELD = phrase("You do not hold {tile}.")


WAITING = phrase("{double} is waiting for {count} more tile", "{double} is waiting for {count} more tiles")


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
