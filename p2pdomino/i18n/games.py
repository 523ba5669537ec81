"""The games and their house rules: a title and a pitch for each game, a label and help for each rule."""

from p2pdomino.i18n import phrase

VOLUNTARY_DRAW = phrase("Draw by choice")
VOLUNTARY_DRAW_HELP = phrase("You may draw even when you could play.")
TIE = phrase("Tied hands")
TIE_HELP = phrase("Who wins a blocked round between equal hands.")
TEAMS = phrase("Teams")
BLOCKED = phrase("Blocked round")
BLOCKED_HELP = phrase("Whether the lightest player or the lighter team wins.")
OPENING_ARMS = phrase("First double's arms")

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
