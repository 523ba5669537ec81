"""The games and their house rules: a title and a pitch for each game, a label and help for each rule."""

from p2pdomino.phrases import phrase

BOX_LID = phrase("From the box")
PLAIN = phrase("Empty your hand")
SCORING = phrase("Score as you play")
PARTNERS = phrase("With a partner")
BIG_SETS = phrase("Big sets")

CLASSIC = phrase("Classic", context="game")
CLASSIC_PITCH = phrase("The box-lid game: match an end, and be the first with no tiles.")
SPINNER = phrase("Spinner", context="game")
SPINNER_PITCH = phrase("Wild tiles and branching doubles; the lowest total wins.")
BLOCK = phrase("Block", context="game")
BLOCK_PITCH = phrase("No drawing: play what you were dealt, and shut the others out.")
DRAW = phrase("Draw", context="game")
DRAW_PITCH = phrase("If you cannot play, draw until you can.")
ALL_FIVES = phrase("All Fives", context="game")
ALL_FIVES_PITCH = phrase("Score as you play, by making the ends add up to a multiple of five.")
PARTNERSHIP = phrase("Partnership", context="game")
PARTNERSHIP_PITCH = phrase("Two against two, with every tile dealt.")
CUBAN = phrase("Cuban", context="game")
CUBAN_PITCH = phrase("Two against two with the double-nine set, and 15 tiles that nobody sees.")
CHICKEN_FOOT = phrase("Chicken Foot", context="game")
CHICKEN_FOOT_PITCH = phrase("Every double grows three toes; do not be caught with 0-0.")
MEXICAN_TRAIN = phrase("Mexican Train", context="game")
MEXICAN_TRAIN_PITCH = phrase("Build your own train, and play on others when they stall.")

HAND_SIZE = phrase("Hand size")
HAND_SIZE_HELP = phrase("Tiles dealt to each player; auto goes by the number of players.")
ROUNDS = phrase("Rounds")
ROUNDS_HELP = phrase("The match ends after this many rounds.")
TARGET = phrase("Target")
TARGET_HELP = phrase("The match ends when a total reaches this.")
VOLUNTARY_DRAW = phrase("Draw by choice")
VOLUNTARY_DRAW_HELP = phrase("You may draw even when you could play.")
TIE = phrase("Tied hands")
TIE_HELP = phrase("Who wins a blocked round between equal hands.")
RESERVE = phrase("Reserve")
RESERVE_HELP = phrase("Tiles of the boneyard that are never drawn.")
FOUR_WAY = phrase("Four-way double")
FOUR_WAY_HELP = phrase("The first double has four arms; without, it is Muggins.")
TEAMS = phrase("Teams")
TEAMS_HELP = phrase("Four players play as two pairs of partners.")
LEAD = phrase("Lead")
LEAD_HELP = phrase("Who opens after the first round.")
COUNT = phrase("Pips counted")
COUNT_HELP = phrase("Whose hands the winners score.")
CAPICUA = phrase("Capicua bonus")
CAPICUA_HELP = phrase("For going out with a tile that fits both ends.")
BLOCKED = phrase("Blocked round")
BLOCKED_HELP = phrase("Whether the lightest player or the lighter team wins.")
OPENING_ARMS = phrase("First double's arms")
OPENING_ARMS_HELP = phrase("Arms on the opening double; it waits for only two.")
OPENING_WAITS_HELP = phrase("Tiles that the opening double waits for.")
WILD_OUTWARD = phrase("Wild half outward")
WILD_OUTWARD_HELP = phrase("A tile may be laid with its wild half showing.")
TILES_TO_DRAW = phrase("Tiles to draw")
TILES_TO_DRAW_HELP = phrase("How many tiles you draw when you cannot play.")
DOUBLE_PENALTY = phrase("Doubles cost")
DOUBLE_PENALTY_HELP = phrase("What a double left in your hand counts.")
DOUBLE_BLANK = phrase("0-0 costs")
DOUBLE_BLANK_HELP = phrase("What 0-0 counts when left in your hand.")
FIRST_TURN = phrase("First turn")
FIRST_TURN_HELP = phrase("One tile, or a chain on your own train.")
SET = phrase("Set of tiles")
SET_HELP = phrase("The highest double of the set.")
FIRST_DOUBLE = phrase("First double")
FIRST_DOUBLE_HELP = phrase("For a short game: the rounds run from this double down to 0-0.")
OPENING = phrase("Opening", context="house rule")
OPENING_HELP = phrase("Who opens the first round, and one after a block.")

# By how a rules file spells them.
VALUES = {
    "true": phrase("yes", context="house rule"),
    "false": phrase("no", context="house rule"),
    "auto": phrase("auto", context="house rule"),
    "none": phrase("none", context="house rule"),
    "shared": phrase("shared", context="house rule"),
    "nobody": phrase("nobody", context="house rule"),
    "lightest_tile": phrase("lightest tile", context="house rule"),
    "rotate": phrase("rotate", context="house rule"),
    "winner": phrase("winner", context="house rule"),
    "opponents": phrase("opponents", context="house rule"),
    "all": phrase("all", context="house rule"),
    "player": phrase("player", context="house rule"),
    "team": phrase("team", context="house rule"),
    "one": phrase("one", context="house rule"),
    "until_playable": phrase("until playable", context="house rule"),
    "pips": phrase("pips", context="house rule"),
    "chain": phrase("chain", context="house rule"),
    "next": phrase("next player", context="house rule"),
    "strict": phrase("strict", context="house rule"),
    "loose": phrase("loose", context="house rule"),
    "off": phrase("off", context="house rule"),
    "six_love": phrase("six-love", context="house rule"),
    "first_to_six": phrase("first to six", context="house rule"),
    "double": phrase("double", context="house rule"),
    "plus_one": phrase("plus one", context="house rule"),
    "lot": phrase("lot", context="house rule"),
    "highest_double": phrase("highest double", context="house rule"),
}
