"""What a node says: its notices, its refusals, and why it left a table."""

from p2pdomino.phrases import phrase, plural, template

# News.
LEFT = template("{name} left.")
AWAY = template("{name} lost the connection.")
BACK = template("{name} is back.")
STAND_IN = template("A bot plays for {name} until they are back.")
HAND_OVER = template("The host left, and handed the table to {name}.")
TAKE_OVER = template("The host is gone: {name} took the table over.")
CARRY_ON = phrase("The match carries on here, without those who are missing.")
VOID = template("Round {number} is void, and is dealt again.")
MISSING = template("Missing: {names}.")
VOID_SO_FAR = plural("That makes {count} void round.", "That makes {count} void rounds.")
CONNECTED = phrase("You are back at the table.")
HOST_LOST = phrase("The connection to the host is lost.")
STEPPED_DOWN = phrase("The match went on under another host.")
STRANDED = phrase("Too many are missing: wait for them, or carry on here.")
ALONE = phrase("Everybody went silent at once, so check your own network. Wait, or carry on here.")
WAITING_FOR = template("The match is waiting for {names}.")
APART = template("The table goes to {name}, who is on another network than you. Join that one to play on.")
PARTED_FROM_ONE = phrase("That host has gone on with a match that is not yours.")
ABANDONED = phrase("The host has ended the match without you. Its record stays, and the next is a new one.")
SET_ASIDE = template(
    "The table went on elsewhere: any moves that were made here meanwhile, from round {number} on, are void."
)
STARTS_WHEN_FULL = template(
    "The input has ended, so the match starts once all {seats} seats are taken. "
    "For fewer, host with --players N."
)

# The evening.
PAUSED = template("{name} paused the game.")
UNPAUSED = template("{name} ended the pause.")
HOST_PAUSED = phrase("The host paused the game.")
PAUSE_IS_OVER = phrase("The pause is over.")
ADJOURNED = phrase("The host stopped the match for now. Resume it another time, and you have the same hand.")
ADJOURNED_UNSAVED = phrase(
    "The host stopped the match for now. Your seat could not be saved here: next time, join and ask for it."
)
CANNOT_SAVE = template("The match cannot be saved ({cause}).")
LOSES_MATCH = phrase("If this computer stops now, it cannot resume it.")
LOSES_ROUNDS = template("If this computer stops now, play from round {number} on is lost.")
LOSES_ROOM = phrase("If this computer stops now, phones may have to ask for their seats.")
NOT_ADJOURNED = phrase("Not stopped.")
SAVE_FIRST = phrase("Try again, or save it elsewhere.")
IS_WATCHING = template("{name} is watching.")
WANTS_SEAT = template("{name} is watching, and would like a seat.")
SEAT_PROMISED = template("{name} gets {other}'s seat from the next round on.")
SEATED = template("{name} now has {other}'s seat, with its score.")
SEAT_GIVEN_AWAY = phrase("The host gave your seat to somebody else while you were away.")
TOOK_A_HINT = template("{name} took a hint.")
NEW_TERMS = phrase("The host changed the game or its rules.")
CLAIMS_SEAT = template("Somebody says that they are {name}, and asks for that seat back.")
NEW_SEAT_PROMISED = template("{name} is dealt in from the next round on.")
DEALT_IN = template("{name} is dealt in, and starts on {total}.")
HAS_SEAT_BACK = template("{name} has their seat back.")
SEAT_IS_YOURS = phrase("You have your seat back.")
NOT_YOUR_SEAT = phrase("You were not given that seat. Wait for another, or leave and ask for it again.")
ALREADY_PROMISED = template("That seat is already promised to {name}.")
NOT_CLAIMED = phrase("Nobody is asking for that seat.")
ALREADY_CLAIMED = phrase("Somebody else is already asking for that seat. The host has to answer them first.")
OVERDUE = template("Any player can now let a bot play for {name}.")
NOT_OVERDUE = phrase("Only the host can do that, until the table has waited longer for that player.")
HAS_A_BOT = phrase("A bot plays that seat already.")
RUNS_THE_ROOM = template("{name} runs the table.")
CANNOT_RUN = phrase("Nobody of that name is here who could run the table.")
KEPT_OUT = phrase("The host took you off this table, and has to let you in again.")
NOT_KEPT_OUT = phrase("Nobody of that name is being kept out.")
UNSENDABLE = phrase("That command holds a number or a text that is too large to send.")
NO_MATCH = phrase("No match is being played just now.")
NOT_WAITING = template("Nobody called {name} is waiting for a seat.")
SEAT_IS_TAKEN = phrase("Only the seat of a bot, or of somebody who has gone, can be given away.")
CANNOT_WAIT = phrase("Only a guest without a seat can wait for one.")
TOO_MANY_PEOPLE = template("That game has at most {seats} seats, and {people} people are at the table.")
HOST_NEEDS_UPDATE = phrase("The host's p2pdomino cannot do that: it needs an update.")
HOST_CANNOT_CARRY = phrase("The host's p2pdomino needs an update before phones can join from here.")
OTHER_TALLY = phrase("The host counts this evening's wins differently from the last match's record.")
UPDATE_TO_FOLLOW = phrase("This p2pdomino needs an update to follow that match.")

# Getting in.
NOBODY_ANSWERS = template(
    "No table answers at {address}: check the address on the host's screen, and its firewall."
)
NOT_A_TABLE = template("What answers at {address} is not a p2pdomino table: check the port.")
ANOTHER_TABLE = template("There is another table at {address} now: yours has closed.")
ANOTHER_TABLE_NOW = template("A new table has opened at {address}: join again to sit at it.")
OWN_TABLE = phrase("That is your own table.")
UNKNOWN_RULES = template("This p2pdomino cannot play that table's rules; it may need an update. {problem}")
OTHER_PROTOCOL = template(
    "This table speaks protocol {ours} and you speak protocol {theirs}: update the older p2pdomino."
)
HELLO_FIRST = phrase("Open with `hello`, and answer a `challenge` with one `response`.")
BUSY = phrase("Too many connections have not said hello. Try again.")
NOT_IN_TIME = template("You were not in within {seconds} seconds. Try again.")
PASSWORD_NEEDED = phrase("This table has a password: ask the host for it, and give it with --password.")
WRONG_PASSWORD = phrase("That is not this table's password: ask the host for it.")
NOT_A_KEY = phrase("That is not an Ed25519 public key.")
CHALLENGE_NOT_SIGNED = phrase("The challenge was not signed with that key.")
HOSTS_OWN_KEY = phrase("That key is the host's own.")
IN_ALREADY = phrase("You are in already, on a newer connection.")
KEY_NEEDED = phrase("A sealed table needs a client with a key, to lock and sign the tiles.")
SEATS_TAKEN = template("All {seats} seats are taken.")
YOU_CAN_WATCH = phrase("You can still watch, with --watch.")
MATCH_HAS_BEGUN = phrase("The table is full: its match has begun. You can watch, with --watch.")
MATCH_IS_OVER = phrase("The match at this table is over. Ask the host for a rematch, or look with --watch.")
SEAT_NEEDS_ITS_KEY = template(
    "{name}'s seat is kept for the key that took it, and you do not have that key. "
    "With --wait-for-seat, you ask the host to give you the seat. You can also watch, with --watch."
)
TOO_MANY_WATCHERS = template("This table already has {most} watchers. Try again later.")
HOST_IS_ELSEWHERE = template("That player is not hosting: join {address} instead.")
NOT_HOSTING = phrase("That player is not hosting just now.")
MALFORMED = template("That was no message of this protocol: {problem}.")
TOO_FAST = template("You sent more than {most} idle messages a second.")

# Refusals at the table.
NO_REASON = phrase("The host said no, and gave no reason.")
WATCHING = phrase("You are watching: only players can do that.")
ONLY_THE_HOST = phrase("Only the host can do that.")
NO_ROUND = phrase("No round is being played just now.")
TURN_IS_OVER = phrase("That turn is over, so the move changed nothing.")
WHOSE_TURN = template("It is {name}'s turn.")
STEP_NOT_DUE = phrase("The deal is not waiting for that step.")
BAD_STEP = template("That step was not taken: {charge}.")
NOT_SIGNED = phrase("That was not signed with your seat's key.")
WRONG_TILE_KEY = phrase("That key does not open that tile.")
UNKNOWN_MESSAGE = phrase("This host does not take that message here.")
CHAT_LENGTH = template("A chat line has from 1 to {most} characters.")
CHAT_RATE = phrase("That is a lot of chat at once: wait a moment.")
NO_ROOM_FOR_CHAT = phrase("The record has no more room for chat.")
NOT_CONNECTED = phrase("That was not sent: there is no host just now.")
NOT_STRANDED = phrase("There is nothing to decide: the table has a host, or may find one.")
ALREADY_BEGUN = phrase("The match has begun.")
NOT_OVER_YET = phrase("The match is not over yet.")

# The lobby.
BAD_TURN_CLOCK = template("The turn clock must be above 0 seconds and at most {most}.")
BAD_GRACE = template("The grace time must be from 0 to {most} seconds.")
ROOM_FOR_BOTS = template("This table has room for 0 to {room} bots, not {given}.")
THE_BOTS_ARE = template("The bots are {levels}.")
NOT_A_BOT = template("{name} is not a bot.")
NOBODY_SITS_THERE = phrase("Nobody sits there.")
NOT_YOURSELF = phrase("You cannot remove yourself: leave to close the table.")
WAIT_OR_ADD_BOTS = phrase("Wait for friends, or add bots.")

# Why a stay ended.
HOST_LEFT = phrase("The host closed the table.")
REMOVED = phrase("The host took you off the table.")
REPLACED = phrase("Your seat was taken back from somewhere else.")
TOO_SLOW = phrase("Your program did not answer in time, so the table went on without it.")
RECORD_FULL = phrase("The record has reached its size limit, so the table is closed.")
RECORD_TOO_LARGE = phrase("The host's record is over the size limit, so you left the table.")
TABLE_LOST = phrase("The table was lost. To go on, everybody runs `p2pdomino resume`.")
LOBBY_LOST = phrase(
    "The host is gone, and the match had not begun. If the table opens again, join it as before."
)
BEGAN_WITHOUT_YOU = phrase("The match began without you.")
NOT_LET_BACK = template("The host did not let you back in. {reason}")
NONSENSE = template("The host sent nonsense, so you left the table: {problem}.")
BACK_TO_THE_START = phrase("The host went back to the start of the match, so you left the table.")
WENT_BACK = phrase("The host went back on a deal that you had taken part in, so you left the table.")
OTHER_TERMS = phrase("The match began under other terms than the lobby showed, so you left the table.")
PARTED = phrase("The host's record no longer agrees with yours, so you left the table.")

# What only the seat itself can catch.
CHANGED_YOUR_TILES = template("{who} changed the tiles that you were given (round {number}).")
GAVE_A_LAID_TILE = template("{who} gave you a tile that somebody else has laid (round {number}).")
OPENER_DISAGREES = template("{who} announced an opener that does not agree with your tiles (round {number}).")
STACKED = template(
    "{who} stacked the deal: you were given {given}, where the seeds give you {due} (round {number})."
)
SWAPPED = template(
    "{who} swapped a draw: you were given {given}, where the seeds give you {due} (round {number})."
)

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
    "unknown": HOST_NEEDS_UPDATE,
    "unsaved": phrase("The host's computer cannot save the match, so it goes on."),
    "no_match": NO_MATCH,
    "no_seat": CANNOT_WAIT,
    "update": UPDATE_TO_FOLLOW,
    "players": phrase("That game is not for this number of players."),
}
CLOSED = {"host_left": HOST_LEFT, "removed": REMOVED, "replaced": REPLACED, "too_slow": TOO_SLOW}
