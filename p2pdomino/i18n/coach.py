"""Why a move is good. Each reason is about one move, which it calls "it", beside another."""

from typing import Final

from p2pdomino.i18n import phrase

SUITS: Final = (
    phrase("blanks", context="suit"),
    phrase("ones", context="suit"),
    phrase("twos", context="suit"),
    phrase("threes", context="suit"),
    phrase("fours", context="suit"),
    phrase("fives", context="suit"),
    phrase("sixes", context="suit"),
    phrase("sevens", context="suit"),
    phrase("eights", context="suit"),
    phrase("nines", context="suit"),
    phrase("tens", context="suit"),
    phrase("elevens", context="suit"),
    phrase("twelves", context="suit"),
)

WINS_MATCH: Final = phrase("It wins the match at once.")
LAYS: Final = phrase("It lays a tile, which brings you nearer to going out.")
SCORES: Final = phrase("It scores {count} point at once.", "It scores {count} points at once.")
BLOCKS: Final = phrase(
    "It blocks the round, with {count} point left in your hand.",
    "It blocks the round, with {count} points left in your hand.",
)
KEEPS_OPEN: Final = phrase("It keeps the round from being blocked.")
NEXT_LACKS: Final = phrase("The next player could not play on {suits}, and it leaves nothing else.")
PARTNER_LACKS: Final = phrase("Your partner has passed on {suit}, and it leaves no such end.")
PRESSES: Final = phrase("The next player could not play on {suit}, and it leaves such an end.")
KEEPS_WILD: Final = phrase("It saves a wild tile for when nothing else fits.")
UNMARKS: Final = phrase("It takes the marker off your train.")
RUN: Final = phrase(
    "It leaves you a run of {count} tile for your own train.",
    "It leaves you a run of {count} tiles for your own train.",
)
CONTROL: Final = phrase("It leaves an end of {suit}, which only you can play on.")
SAFE: Final = phrase("No tile that you have not seen can score after it.")
KEEPS_A_PLAY: Final = phrase("It leaves you a tile that fits.")
DOUBLE: Final = phrase("It gets rid of a double, which is harder to lay later.")
PARTNER_LED: Final = phrase("Your partner has led to {suit}, and it leaves such an end.")
FOLLOWERS: Final = phrase(
    "You hold {count} tile that can follow it.", "You hold {count} tiles that can follow it."
)
TIGHT: Final = phrase(
    "Only {count} tile that you have not seen fits after it.",
    "Only {count} tiles that you have not seen fit after it.",
)
SHEDS: Final = phrase(
    "It sheds {count} point more from your hand.", "It sheds {count} points more from your hand."
)
VARIETY: Final = phrase("It keeps more different numbers in your hand.")
ONLY_MOVE: Final = phrase("It is your only move.")
DID_BEST: Final = phrase("It did best on deals that fit what you have seen.")
DID_WORSE: Final = phrase("Another move did as well or better on deals that fit what you have seen.")
