"""What an audit can find. A charge has the place {who}, and no full stop: a verdict says where it was."""

from p2pdomino.phrases import Text, phrase, template

THE_HOST = phrase("The host")
THE_HOST_WITHIN = phrase("the host")
NAMED_HOST = template("{name} (the host)")


def within_a_sentence(name: Text) -> Text:
    return THE_HOST_WITHIN if name == THE_HOST else name


VERDICT = template("{charge} (round {round}, entry {entry}).")
OPENING_VERDICT = template("{charge}.")
FORGED = template("{who} forged entry {entry}: {name} did not sign it.")

# Damage, which accuses nobody
NOT_SIGNED = template(
    "Entry {entry}, at byte {offset} of the entries, is not what the host signed: it was edited or damaged."
)
NO_OPENING = template(
    "Entry {entry}, at byte {offset} of the entries, does not open a match: it was edited or damaged."
)
WRONG_LENGTH = template(
    "Entry {entry}, at byte {offset} of the entries, has the wrong length: it was edited or damaged."
)
AFTER_THE_END = template(
    "Entry {entry}, at byte {offset} of the entries, comes after the end of the match:"
    " it was edited or damaged."
)

# The deal
COMMITMENT_SIZE = template("{who} sent a commitment of {given} bytes instead of {wanted}")
CHANGED_SEED = template("{who} changed their seed after committing to it")
FALSE_CUT = template("{who} committed to a cut that their seed does not give")
FALSE_MIX = template("{who} did not mix the tiles as they had committed to")
FALSE_LOCK = template("{who} did not lock the tiles as they had committed to")
FALSE_KEY = template("{who} gave a false key")
FALSE_CALL = template("{who} lied about holding the opening tile")
INVALID_POINT = template("{who} put an invalid point in the deck")
KEY_DOES_NOT_OPEN = template("{who} laid {tile} with a key that does not open it")
CHANGED_CUT = template("{who} changed their cut after committing to it")
DECK_SIZE = template("{who} passed on {given} tiles instead of {wanted}")
TILE_TWICE = template("{who} put the same tile in the deck twice")
KEY_COUNT = template("{who} gave {given} keys instead of {wanted}")
NO_KEY = template("{who} gave a key that is no key")
OTHERS_OPENING = template("{who} claimed the opening tile for a seat that is not theirs")
SENT_OUT_OF_ORDER = template("{who} sent a step of the deal twice or out of order")

# The round, played again with every hand face up
NEEDLESS_STOP = template("{who} stopped the round to see the tiles, although nothing was wrong")
FALSE_STARTER = template("{who} let {name} start, but the lot fell on {other}")
STACKED = template("{who} announced an opener that the seeds do not give: the deal was stacked")
PASSED = template("{who} passed on move {number} while bound to play {instead}")
DREW = template("{who} drew on move {number} while bound to play {instead}")
LAID = template("{who} laid {tile} on move {number} while bound to play {instead}")
LAID_UNDEALT = template("{who} laid {tile} on move {number} but the seeds did not give them that tile")
LET_PASS = template("{who} let {name} pass on move {number} while bound to play {instead}")
LET_DRAW = template("{who} let {name} draw on move {number} while bound to play {instead}")
LET_LAY = template("{who} let {name} lay {tile} on move {number} while bound to play {instead}")
LET_LAY_UNDEALT = template(
    "{who} let {name} lay {tile} on move {number} but the seeds did not give them that tile"
)

# Entries that public facts do not allow
RECORDED_OUT_OF_ORDER = template("{who} recorded a step of the deal twice or out of order")
RECORDED_THAT = template("{who} recorded that {charge}")
EARLY_DEAL = template("{who} announced the deal before it was done, or twice")
UNCALLED_TILE = template("{who} announced an opening tile that the rules do not call")
FALSE_OPENER = template("{who} announced a false opener")
OUT_OF_TURN = template("{who} recorded a move for {name} out of turn")
NO_RIGHT = template("{who} made a move for {name} without the right to")
EARLY_END = template("{who} ended the round before it was played out and opened")
FALSE_SCORE = template("{who} announced a false score: {told}, where the tiles give {counted}")
FALSE_WINNERS = template("{who} announced false winners or hands")
NEEDLESS_VOID = template("{who} dropped a round although nobody that it needed was missing")
PLAINLY_ILLEGAL = template('{who} allowed {name} a move that anyone can see is illegal: "{why}"')
INVALID_KEYS = template("{who} seated players with keys that are not valid or not their own")
NO_SEAT = template("{who} spoke of seat {seat}, which does not exist")
PLAYER_AS_BOT = template("{who} seated a player as a bot, to leave them out of the shuffle")
UNREADABLE_ENTRY = template("{who} signed an entry that cannot be read: {why}")
ADDED_AFTER_END = template("{who} added to a match that was over")
KEYLESS_SIGNATURE = template("{who} signed for a seat without a key")
FALSE_END = template("{who} announced a false end of the match")
MATCH_IN_MATCH = template("{who} opened a match inside a match")
NO_ROUND = template("{who} recorded part of a round while none was in play")
ORPHANED_ROUND = template("{who} went on with a round that had lost its host")
ROUND_NOT_DUE = template("{who} began a round when none was due")
LEFT_OUT = template("{who} left somebody or something out of the shuffle")
KEYLESS_AT_SEALED = template("{who} seated a player without a key at a sealed table")
NEEDLESS_STAND_IN = template("{who} put a bot in for {name}, who was not away")
KEYLESS_HEIR = template("{who} gave the table to a seat without a key")
OLD_TERM = template("{who} took the table over with an old term")
HIGH_TERM = template("{who} took the table over with a term that is too high")
FORGED_VOTE = template("{who} took the table over with a vote that its voter did not sign")
BAD_SPLIT = template("{who} shared its seed out among seats that cannot hold it")
FALSE_LOT_TILES = template("{who} showed tiles for the lot that the seeds do not give")
SEAT_NOT_FREE = template("{who} gave away a seat that was not free, or in the middle of a round")
