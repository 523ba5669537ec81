"""What the machine around a node has to say: its network and its disk."""

from p2pdomino.phrases import phrase, plural, template

PORT_RANGE = phrase("A port is a number from 0 to 65535.")
PORT_IN_USE = template("Port {port} is in use: choose another with --port, or --port 0 for any.")
PORT_FORBIDDEN = template("You may not open port {port}: choose one above 1023 with --port.")
PORT_RESERVED = template(
    "Port {port} is reserved on this machine: choose another with --port, or --port 0 for any."
)
NOT_OWN_ADDRESS = template('"{host}" is not an address of this machine: check --bind and P2PDOMINO_BIND.')
KEPT_ON_LOOPBACK = template("P2PDOMINO_BIND keeps this game on this machine: unset it to join {address}.")
NEW_ADDRESS = template("This machine has a new address. Friends now join with: {command}")
LOCAL_NETWORK = phrase(
    "On a Mac, your terminal also needs the Local Network permission: "
    "see System Settings, Privacy & Security."
)
UNLISTED = phrase("This machine lists as many tables as it can, so friends must type this one's address.")

NOTHING_TO_RESUME = phrase("There is no unfinished match to resume.")
IS_FINISHED = template("The match in {file} is finished: `p2pdomino replay` shows it.")
NO_FREE_SEAT = template(
    "No free seat key here belongs to {file}: resume it where it was played, once it has stopped."
)
NO_KEY_WAS_KEPT = template(
    "If a seat there was yours, its key could not be kept in {folder} ({cause}), so you cannot take it back."
)

RECORD_NOT_SAVED = template(
    "The record cannot be saved ({cause}). Play goes on, and it is saved once it can be."
)
SEAT_NOT_KEPT = template(
    "Your seat's key cannot be kept in {folder} ({cause}). "
    "If this program stops, you cannot take the seat back."
)
SEAT_UNREADABLE = template(
    "The seat key in {file} is damaged or from a newer version, so it is ignored. "
    "Delete that file if you do not need it."
)
RECORD_MOVED = template("The record that was in {file} is now {older}.")
EVIDENCE_KEPT = template("The record that failed the check is kept in {file}.")
ROOM_UNREADABLE = template(
    "The room's file is damaged or from a newer version, and is now {file}. "
    "Phones have to scan again, and ask for their seats."
)
ROOM_IGNORED = template(
    "The room in {file} is damaged or from a newer version, so it is ignored. "
    "Delete that file if you do not need it."
)
ROOM_NOT_READ = template(
    "The room in {file} cannot be opened ({cause}). Put that right and try again, "
    "or delete that file if you do not need it."
)
ROOM_NOT_KEPT = template(
    "The room cannot be saved in {file} ({cause}). Play goes on, and it is saved once it can be. "
    "If this program stops before then, phones may have to ask for their seats."
)
NEW_LINK = template("The link for phones has changed. They have to scan again, or open {url}")
ROOM_MISSING = phrase("The room's file is missing. Phones have to scan again, and ask for their seats.")
PHONE_UNREADABLE = template("A phone's key in {file} is damaged, so that player has to ask for their seat.")
RECORD_DAMAGED = plural(
    "The record in {file} is damaged, or was not saved whole. It has {count} whole round, and the match can"
    " go on from there with a new deal. The damaged file is kept.",
    "The record in {file} is damaged, or was not saved whole. It has {count} whole rounds, and the match can"
    " go on from there with a new deal. The damaged file is kept.",
)
NO_WHOLE_ROUND = template(
    "The record in {file} is damaged, or was not saved whole. It has no whole round, so the match can only"
    " start again. The damaged file is kept."
)
FOLDER_IS_GONE = template("A match was saved in {folder}, which is not there now: plug that drive in.")
TO_REPAIR = phrase("To do that, run `p2pdomino resume --repair`.")
RECORD_CUT_BACK = template(
    "Your record was damaged in round {number}, and is kept as {file}. The rest comes from another player's"
    " copy, so wait for one of them."
)
RECORD_RUINED = template(
    "The record in {file} is damaged from its start. If the others are still playing, join them again."
)
ALL_SAVED = phrase("Everything is saved.")
SAVED_IN = template("Everything is saved in {folder}, and will be from now on.")
NOT_SAVED_IN = template("It cannot be saved in {folder} either ({cause}).")
STILL_NOT_SAVED = template("It still cannot be saved ({cause}).")
