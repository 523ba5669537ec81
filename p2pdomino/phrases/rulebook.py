"""The sentences that the parts of a game describe themselves with."""

from p2pdomino.phrases import phrase, plural, template

OURS = template("{rule} (our decision)")
CHANGED = template("{rule} (house rule)")
IN_PLACE_OF = plural("In place of rule {numbers}:", "In place of rules {numbers}:")
WITHOUT = plural("Rule {numbers} is left out.", "Rules {numbers} are left out.")

# The summary
SO_MANY_ROUNDS = plural("{count} round", "{count} rounds")
FIRST_TO = template("first to {target}")
UNTIL_SOMEONE_HAS = template("until someone has {target}")
SO_MANY_CHANGES = plural("{count} house rule", "{count} house rules")

# The set and the deal
THE_SET = template("The game uses {tiles} tiles: the double-{top} set.")
THE_SET_WITH_WILDS = template(
    "The game uses {tiles} tiles: the double-{top} set and {wilds} with a wild half."
)
TOPS = {
    6: phrase("six", context="set"),
    9: phrase("nine", context="set"),
    12: phrase("twelve", context="set"),
}
LEFT_OUT = template("{players} players leave out {tile}.")
EACH_TAKES = plural("{players} players take {count} tile each.", "{players} players take {count} tiles each.")
PARTNERS = phrase("Partners sit opposite, so that the teams take turns, and they share one score.")
PARTNERS_IF_FOUR = phrase("Four play as two teams.")
ONE_READING = phrase("This game is played differently from club to club, and this is one attested reading.")

# Opening
HEAVIEST_BY_LOT = phrase(
    "A lot picks the starter of every round, who opens with the heaviest tile of their own hand,"
    " without drawing first. Among equals, they choose."
)
HIGHEST_ALWAYS = phrase("In every round, whoever holds the highest double opens with it.")
HIGHEST_FIRST = phrase("In the first round, whoever holds the highest double opens with it.")
HIGHEST_FIRST_AND_AFTER_TIE = phrase(
    "In the first round, and after a tie, whoever holds the highest double opens with it."
)
HIGHEST_FIRST_AND_AFTER_BLOCK = phrase(
    "In the first round, and after a blocked one, whoever holds the highest double opens with it."
)
WHO_WENT_OUT_OTHERWISE = phrase("In other rounds the player who went out opens, with any tile.")
ANY_TILE_OPENS = phrase("Any tile opens.")
ELSE_HEAVIEST = phrase(
    "If no double was dealt, the heaviest tile opens, and among equals the one with the larger half."
)
HOLDER_FIRST = template("In the first round, whoever holds {tile} opens with it.")
WINNER_OTHERWISE = phrase("In other rounds the last winner opens, with any tile.")
LEAD_ROTATES = phrase("After that the lead moves on one seat each round, and opens with any tile.")
WINNER_LEADS = phrase(
    "After that the last winner opens with any tile, or the same opener after a tie. In a blocked"
    " round the winner is the partner with the lighter hand."
)
LOT_THEN_WHO_WENT_OUT = phrase(
    "A lot picks who opens the first round, with any tile. Later the player who went out opens, and"
    " after a blocked round there is a new lot."
)
COUNT_DOWN = template("Each round has its own double: {first}, then {second}, and so on down.")
ONLY_BLANK = phrase("The one round's double is 0-0.")
SHUFFLER = phrase("The winner of the last round is the shuffler. A lot picks the first one.")
HOLDER_OPENS = phrase("Whoever holds it opens with it.")
WILD_STANDS_IN = phrase("If nobody does, whoever holds *-* lays that in its place.")
SEARCH = phrase(
    "If nobody can open, each player in turn, from the shuffler on, draws one tile and passes, until"
    " someone draws a tile that opens and lays it at once. Play goes on from the next seat."
)
CENTRE = phrase("It is set out as the centre before the shuffle.")
START_ROTATES = phrase(
    "A lot picks who starts the first round. After that the start moves on one seat each round."
)

# Layouts
TWO_ENDS = phrase("The tiles make a line with two ends.")
LAY_ONE = phrase("Lay one tile a turn, with a half against an end that shows the same number.")
ORDINARY_DOUBLES = phrase("Doubles are ordinary tiles.")
FIRST_IS_FOUR_WAY = phrase(
    "The first double laid is four-way: once both its sides are covered, two more arms open, up"
    " and down. It counts both halves while a side is uncovered, and nothing after. Arms not yet"
    " started count nothing."
)
MUGGINS = phrase("No double is four-way, so the line has only two ends. This is Muggins.")
COUNT_THE_ENDS = phrase(
    "After each tile, add up the ends: the outer half of each arm, or both halves if it ends in a"
    " double. A lone first tile counts its pips. A multiple of five scores that many points, on your"
    " last tile too."
)
WILD_FITS = phrase("A wild half, written *, fits any end: 7-* laid wild half first then shows 7.")
WILD_MAY_SHOW = phrase(
    "Any tile fits an end that shows *, by either half. On an end that shows 7, 7-* may also go number"
    " first, and then shows *."
)
WILD_NEVER_SHOWS = phrase("A wild half always goes against the end, so no end ever shows *.")
DOUBLE_WILD = phrase("*-* counts as a double of whatever it touches.")
DOUBLE_WILD_ON_WILD = phrase("On an end that shows *, its places take any tile.")
OPENING_WAITS = template("The opening double waits for {waits} tiles, and has no other arms.")
OPENING_WAITS_THEN_ARMS = template(
    "The opening double waits for {waits} tiles, and then has {arms} more arms for whoever wants them."
)
LATER_WAITS = template(
    "Every later double waits for {waits} tiles, each of which makes a new end. While a"
    " double waits, it is the only place to play."
)
DOUBLE_ON_DOUBLE = phrase("A double laid on a waiting double fills one place and starts no new wait.")
WAIT_ENDS = phrase("A double stops waiting, and its empty places close, once no unplayed tile fits it.")
TRAINS = phrase(
    "Each player has a train, and there is one Mexican train; all start from the centre's number."
    " Lay one tile a turn: on your own train, the Mexican train or any marked train, started or not."
)
CHAIN = phrase("On your first turn, lay as many tiles as you like on your own train, and pass to stop.")
MARKS = phrase("If you have to pass, your train is marked. Only you can clear the mark, by playing on it.")
COVER = phrase(
    "After a double you must cover it, drawing one tile if need be. If you cannot, you pass and are"
    " marked, and that double is the only place to play, for everyone, until it is covered. A double"
    " that no unplayed tile fits needs no cover, and ends your turn."
)

# Drawing
NO_DRAWING = phrase(
    "If you can play, you must; otherwise you pass. Nobody draws: tiles not dealt stay unused."
)
PLAY_IF_YOU_CAN = phrase("If you can play, you must.")
DRAW_ONE = phrase("If you cannot play, draw one tile.")
DRAW_UNTIL = phrase("If you cannot play, draw until a tile fits.")
MAY_DRAW = phrase("You may draw even when you could play.")
THEN_LAY_OR_KEEP = phrase("You may then lay that tile, if it fits, or pass. Nobody passes without drawing.")
THEN_LAY_OR_PASS = phrase("Lay it if it fits, and otherwise pass.")
THEN_LAY_ANY = phrase("Then lay any tile that fits.")
THEN_LAY_IT = phrase("Then lay it.")
KEPT_BACK = plural(
    "The last tile of the boneyard is never drawn.", "The last {count} tiles of the boneyard are never drawn."
)
NOTHING_LEFT = phrase(
    "When your turn begins with nothing left to draw, you must play if you can, and otherwise pass."
)
DRAINS = phrase("When no unplayed tile fits, the next player still draws all that may be drawn.")

# The end of a round
GOING_OUT = phrase("The round ends as soon as a hand is empty, and that player wins it.")
GOING_OUT_FOR_TEAM = phrase("The round ends as soon as a hand is empty, and that player's team wins it.")
PLAYING_ON = phrase(
    "The round ends as soon as a hand is empty, and that player wins it. In teams it goes on without that"
    " seat until both partners are out."
)
NOTHING_FITS = phrase("The round is blocked as soon as no unplayed tile fits an end.")
NOBODY_CAN = phrase("The round is blocked when nobody can play.")
NOTHING_WAITS_OR_FITS = phrase(
    "The round is blocked as soon as no double waits and no unplayed tile fits an end."
)
ALL_PASSED = phrase(
    "The round is blocked when the boneyard is empty and everyone has passed in a row, with no new mark"
    " placed."
)
LIGHTEST_HAND = phrase("Then the lightest hand wins.")
LIGHTEST_HAND_FOR_TEAM = phrase("Then the lightest hand wins for its team.")
COMPARED = {
    "team": phrase("Then the team with fewer pips wins."),
    "next": phrase(
        "Then the blocker, who laid the last tile, compares hands with the next player alone, and the lighter"
        " wins for their team."
    ),
    "nobody": phrase("Then nobody scores. Hands are never counted."),
}
TIE_TO_LIGHTEST_TILE = phrase("Between equally light opponents, the lightest single tile wins.")
TIES = {
    "shared": phrase("If opponents tie on that, the win is shared."),
    "nobody": phrase("If opponents tie on that, nobody wins or scores."),
    "blocker": phrase("If opponents tie on that, the team that laid the last tile wins."),
    "shuffler": phrase(
        "If opponents tie on that, the first in playing order wins, counting from the shuffler."
    ),
}

# Scoring
ONE_POINT = phrase("Each winner of a round scores 1.")
DIFFERENCE = phrase(
    "The winner scores the pips in the other hands less those in their own, and never below 0."
)
NEAREST_FIVE = phrase(
    "The winner also scores all the pips in the opponents' hands, rounded to the nearest five."
)
ALL_HANDS = phrase("The winners score the pips in all four hands.")
LOSING_HANDS = phrase("The winners score the pips in the two losing hands.")
CAPICUA_SCORES = template(
    "Going out with a tile that fits both ends, when they differ, is a capicua and scores {points} more."
)
OWN_HAND = phrase("Everyone scores the pips left in their own hand.")
OWN_HAND_WITH_WILDS = template(
    "Everyone scores the pips left in their own hand, plus {points} for each wild half."
)
DOUBLE_BLANK_COUNTS = template("0-0 counts {points}.")
DOUBLES_COUNT = template("Every double counts {points}.")
OTHER_DOUBLES_COUNT = template("Every other double counts {points}.")

# The end of the match
AFTER_ROUNDS = plural("The match ends after {count} round.", "The match ends after {count} rounds.")
AT_TARGET = template("The match ends when a total reaches {target}.")
AT_TARGET_AT_ONCE = template("The match ends the moment that a total reaches {target}.")
OR_AFTER_ROUNDS = plural("It lasts {count} round at most.", "It lasts {count} rounds at most.")
HIGHEST_WINS = phrase("The highest total wins, and a tie is shared.")
LOWEST_WINS = phrase("The lowest total wins, and a tie is shared.")
