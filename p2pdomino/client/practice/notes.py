"""The lessons' menu, and what the teacher says.

Each game's notes are in the order of its script in `practice/lessons.py`.
"""

from typing import Final

from p2pdomino.i18n import phrase

TITLE: Final = phrase("Learn to play")
BASICS: Final = phrase("The basics"), phrase("Five minutes of play, for somebody who is new to dominoes.")
NEW: Final = phrase("New to dominoes?")
TEACH_ME: Final = phrase("Yes, teach me")

OWN_WAY: Final = phrase("Play this round your own way. To follow the lesson again, take your move back.")
ON_YOUR_OWN: Final = phrase("Now a whole round on your own. If in doubt, ask for a hint: it says why.")

MATCHING: Final = (
    phrase("Welcome! Whoever first lays all their tiles wins. You open, with your heaviest tile: 6-6."),
    phrase("The line has two ends. A tile fits an end that shows the same number, so lay 4-2 against the 4."),
    phrase("One tile left, and it fits the 3. Lay it to go out."),
    phrase("You went out first, so the round is yours. Next: what to do when nothing fits."),
)
DRAWING: Final = (
    phrase("This time two of your tiles fit, and you may choose. Lay 5-4 now, and 6-1 after it."),
    phrase("Nothing fits, so draw one tile from the boneyard. If that does not fit either, you pass."),
    phrase("Still nothing fits. Draw again."),
    phrase("This one fits, and you may lay it at once."),
    phrase("A double has only one number, so it fits less often. Lay it while you can, and then go out."),
    phrase("You can win even after drawing. Next: a round that nobody can finish."),
)
BLOCKING: Final = (
    phrase("Each number is on just seven tiles. Count the blanks as they go down."),
    phrase("Heavy tiles are a risk if the round gets stuck, so shed them early."),
    phrase("1-0 is the last blank. Lay it against the 1: both ends are then blank, and nothing can fit."),
    phrase("The round is blocked, and the hand with the fewest pips wins. Block when yours is light!"),
)

SPINNER: Final = (
    phrase("Each round opens with its own double, first 9-9. That double then waits for two tiles."),
    phrase("You have no 9, but a wild half fits anything. Lay your wild tile on the 9."),
    phrase("Every later double waits for three tiles, and nobody may play elsewhere until it has them."),
    phrase("Pips left in a hand count against it, and a wild half counts 10. The lowest total wins."),
)
BLOCK: Final = (
    phrase("Nobody draws in this game: whoever cannot play passes."),
    phrase("That pass tells you that the other hand has no 2 and no 6. Remember passes, and use them."),
    phrase("The winner scores the pips left in the other hands."),
)
DRAW: Final = (
    phrase("Whoever cannot play draws until a tile fits, so leave ends that the others lack."),
    phrase("It took three draws to find a tile that fits. Go out while that hand is heavy."),
    BLOCK[-1],
)
ALL_FIVES: Final = (
    phrase("You score whenever the ends add up to a multiple of five. Open with 5-5 for 10."),
    phrase("Lay 5-3 on the other side of the double: the ends are then 2 and 3, which makes 5."),
    phrase("With both sides covered, the first double opens two more arms. 6-5 there makes 1 + 3 + 6."),
    phrase("Going out also scores the other hands, to the nearest five."),
)
PARTNERSHIP: Final = (
    phrase("You and the player opposite are partners. Keep their numbers open, and close your opponents'."),
    phrase("When either partner goes out, both win."),
    phrase("Your team scores the pips in both opponents' hands."),
)
CUBAN: Final = (
    phrase(
        "Partners sit opposite. The set goes up to 9-9, and some tiles are never dealt, so none is certain."
    ),
    *PARTNERSHIP[1:],
)
CHICKEN_FOOT: Final = (
    phrase("The opening double waits for four tiles before anybody may play elsewhere."),
    phrase("A later double is a chicken foot: it needs three toes before play goes on."),
    phrase("Pips left in a hand count against it, and 0-0 counts 50. The lowest total wins."),
)
MEXICAN_TRAIN: Final = (
    phrase("Start your own train from the centre. The Mexican train is open to everybody."),
    phrase("A double must be covered, so after laying one you play again."),
    phrase("A player who cannot play gets a marker, and then anybody may use their train. Go out on it."),
    phrase("Pips left in a hand count against it. The lowest total wins."),
)
DOMINICAN: Final = (
    phrase("Passes pay here. If the next player passes on your opening and your partner plays, you score."),
    phrase("That was a pase de salida. Now leave ends that nobody else can play on."),
    phrase("All three passed: a pase corrido. And your last tile fits both ends: a capicúa."),
    phrase("The winners score the pips in all four hands, besides their bonuses."),
)
PUERTO_RICAN: Final = (
    phrase("Partners sit opposite. The first four rounds carry a bonus: 100, 75, 50 and 25."),
    phrase("Your last tile fits both ends: a capicú, for 100 more. Going out with 0-0 earns the same."),
    DOMINICAN[-1],
)
JAMAICAN: Final = (
    phrase(
        "Partners sit opposite. Pips score nothing: your team needs six rounds before the others win one."
    ),
    PARTNERSHIP[1],
    phrase("If the other team wins the next round, both totals go back to 0."),
)
BRAZILIAN: Final = (
    phrase("Partners sit opposite. A round scores by its last tile: 1 for a plain one, 2 for a double."),
    phrase("Your last tile fits both ends. That is lá-e-lô, and scores 3."),
    phrase("A double on two ends that both show its number scores 4. The first team to 6 wins."),
)
FIVES_AND_THREES: Final = (
    phrase("Add up the ends, and score if the sum divides by three or five. 6-3 makes 9: three threes."),
    phrase("A double on an end counts both its halves."),
    phrase("3-2 makes 15: five threes and three fives, for 8 points. Your last tile scores 1 more."),
    phrase("The match goes to exactly 61: a move that would pass it scores nothing."),
)
BERGEN: Final = (
    phrase("You score 2 whenever both ends show the same number, as an opening double does."),
    phrase("Lay 6-1 against the 1. Both ends are then 6, and one is a double: that scores 3."),
    phrase("Going out scores 1 more. The first to 15 wins."),
)
MATADOR: Final = (
    phrase("Here numbers do not match: the two halves that touch must add up to seven."),
    phrase("The 4 needs a 3, so lay 3-0 against it."),
    phrase("Only a matador fits a blank: 6-1, 5-2, 4-3 or 0-0. A matador goes on any end."),
    BLOCK[-1],
)
