"""What points were scored for, and how a sum of them is written."""

from p2pdomino.phrases import phrase, template

ROUND_WON = phrase("round won")
ENDS = phrase("ends", context="score")
OWN_HAND = phrase("left in hand")
DIFFERENCE = phrase("other hands less own")
NEAREST_FIVE = phrase("other hands, to the nearest five")
ALL_HANDS = phrase("all four hands")
LOSING_HANDS = phrase("losing hands")
AFTER_TIE = phrase("after a tie")
CAPICUA = phrase("capicúa")
CAPICUA_CALL = phrase("¡Capicúa!")
WIPED = phrase("lead wiped out")
WIPED_CALL = phrase("Back to zero!")
UNPAID = template("{reason}, unpaid so near the target")

LIGHTEST_HAND_WINS = phrase("It is blocked: no tile fits, and the lightest hand wins.")
LIGHTER_TEAM_WINS = phrase("It is blocked: no tile fits, and the team with fewer pips wins.")
BLOCKER_OR_NEXT_WINS = phrase("It is blocked: the lighter of the blocker and the next player wins.")
NOTHING_COUNTED = phrase("It is blocked: no tile fits, and no hand is counted.")
