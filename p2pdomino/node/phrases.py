"""What a node says: its notices, its refusals, and why it left a table."""

from p2pdomino.i18n import phrase

# News.
LEFT = phrase("{name} left.")
BACK = phrase("{name} is back.")
STRANDED = phrase("Too many are missing: wait for them, or carry on here.")

# The evening.
ADJOURNED = phrase("The host stopped the match for now. Resume it another time, and you have the same hand.")
NOT_ADJOURNED = phrase("Not stopped.")
SEAT_GIVEN_AWAY = phrase("The host gave your seat to somebody else while you were away.")
NEW_TERMS = phrase("The host changed the game or its rules.")
HAS_SEAT_BACK = phrase("{name} has their seat back.")
SEAT_IS_YOURS = phrase("You have your seat back.")
NOT_CLAIMED = phrase("Nobody is asking for that seat.")
KEPT_OUT = phrase("The host took you off this table, and has to let you in again.")
NO_MATCH = phrase("No match is being played just now.")
SEAT_IS_TAKEN = phrase("Only the seat of a bot, or of somebody who has gone, can be given away.")
CANNOT_WAIT = phrase("Only a guest without a seat can wait for one.")
UPDATE_TO_FOLLOW = phrase("This p2pdomino needs an update to follow that match.")

# Getting in.
ANOTHER_TABLE = phrase("There is another table at {address} now: yours has closed.")
HELLO_FIRST = phrase("Open with `hello`, and answer a `challenge` with one `response`.")
BUSY = phrase("Too many connections have not said hello. Try again.")
WRONG_PASSWORD = phrase("That is not this table's password: ask the host for it.")
CHALLENGE_NOT_SIGNED = phrase("The challenge was not signed with that key.")
IN_ALREADY = phrase("You are in already, on a newer connection.")
SEATS_TAKEN = phrase("All {seats} seats are taken.")
MATCH_HAS_BEGUN = phrase("The table is full: its match has begun. You can watch, with --watch.")
MATCH_IS_OVER = phrase("The match at this table is over. Ask the host for a rematch, or look with --watch.")
SEAT_NEEDS_ITS_KEY = phrase(
    "{name}'s seat is kept for the key that took it, and you do not have that key. "
    "With --wait-for-seat, you ask the host to give you the seat. You can also watch, with --watch."
)
TOO_MANY_WATCHERS = phrase("This table already has {most} watchers. Try again later.")
NOT_HOSTING = phrase("That player is not hosting just now.")
TOO_FAST = phrase("You sent more than {most} idle messages a second.")

# Refusals at the table.
WATCHING = phrase("You are watching: only players can do that.")
ONLY_THE_HOST = phrase("Only the host can do that.")
NO_ROUND = phrase("No round is being played just now.")
TURN_IS_OVER = phrase("That turn is over, so the move changed nothing.")
WHOSE_TURN = phrase("It is {name}'s turn.")
CHAT_RATE = phrase("That is a lot of chat at once: wait a moment.")
NO_ROOM_FOR_CHAT = phrase("The record has no more room for chat.")
NOT_STRANDED = phrase("There is nothing to decide: the table has a host, or may find one.")
ALREADY_BEGUN = phrase("The match has begun.")

# The lobby.
NOBODY_SITS_THERE = phrase("Nobody sits there.")

# Why a stay ended.
HOST_LEFT = phrase("The host closed the table.")
REMOVED = phrase("The host took you off the table.")
REPLACED = phrase("Your seat was taken back from somewhere else.")
TOO_SLOW = phrase("Your program did not answer in time, so the table went on without it.")
TABLE_LOST = phrase("The table was lost. To go on, everybody runs `p2pdomino resume`.")

# What only the seat itself can catch.

# What a code from a host means, for a reader who has no use for its English.
REFUSED = {
    "protocol": phrase("That table speaks another protocol: update the older p2pdomino."),
    "password": phrase("This table needs the right password: ask the host for it."),
    "full": phrase("Every seat is taken. You can still watch, with --watch."),
    "started": phrase("That match has no seat for this program's key. You can watch, with --watch."),
    "watchers": phrase("This table has too many watchers. Try again later."),
    "not_hosting": NOT_HOSTING,
    "busy": BUSY,
    "too_slow": phrase("You were not in within the time allowed. Try again."),
    "replaced": IN_ALREADY,
    "stale": TURN_IS_OVER,
    "watching": WATCHING,
    "chat_rate": CHAT_RATE,
    "record_full": NO_ROOM_FOR_CHAT,
    "unknown": phrase("The host's p2pdomino cannot do that: it needs an update."),
    "unsaved": phrase("The host's computer cannot save the match, so it goes on."),
    "no_match": NO_MATCH,
    "no_seat": CANNOT_WAIT,
    "update": UPDATE_TO_FOLLOW,
    "players": phrase("That game is not for this number of players."),
}
CLOSED = {"host_left": HOST_LEFT, "removed": REMOVED, "replaced": REPLACED, "too_slow": TOO_SLOW}
