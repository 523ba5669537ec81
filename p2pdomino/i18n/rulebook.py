"""The sentences that the parts of a game describe themselves with."""

from p2pdomino.i18n import phrase

OURS = phrase("{rule} (our decision)")

# The summary

# The set and the deal
TOPS = {
    6: phrase("six", context="set"),
    9: phrase("nine", context="set"),
    12: phrase("twelve", context="set"),
}
PARTNERS = phrase("Partners sit opposite, so that the teams take turns, and they share one score.")

# Opening
ELSE_HEAVIEST = phrase(
    "If no double was dealt, the heaviest tile opens, and among equals the one with the larger half."
)
WINNER_OTHERWISE = phrase("In other rounds the last winner opens, with any tile.")
START_ROTATES = phrase(
    "A lot picks who starts the first round. After that the start moves on one seat each round."
)

# Layouts
TWO_ENDS = phrase("The tiles make a line with two ends.")

# Drawing

# The end of a round
NOBODY_CAN = phrase("The round is blocked when nobody can play.")
COMPARED = {
    "team": phrase("Then the team with fewer pips wins."),
    "next": phrase(
        "Then the blocker, who laid the last tile, compares hands with the next player alone, and the lighter"
        " wins for their team."
    ),
    "nobody": phrase("Then nobody scores. Hands are never counted."),
}
TIES = {
    "shared": phrase("If opponents tie on that, the win is shared."),
    "nobody": phrase("If opponents tie on that, nobody wins or scores."),
    "blocker": phrase("If opponents tie on that, the team that laid the last tile wins."),
    "shuffler": phrase(
        "If opponents tie on that, the first in playing order wins, counting from the shuffler."
    ),
}

# Scoring

# The end of the match
