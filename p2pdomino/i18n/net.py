"""What the machine around a node has to say: its network and its disk."""

from p2pdomino.i18n import phrase

NOTHING_TO_RESUME = phrase("There is no unfinished match to resume.")

RECORD_NOT_SAVED = phrase(
    "The record cannot be saved ({cause}). Play goes on, and it is saved once it can be."
)
ROOM_NOT_READ = phrase(
    "The room in {file} cannot be opened ({cause}). Put that right and try again, "
    "or delete that file if you do not need it."
)
NEW_LINK = phrase("The link for phones has changed. They have to scan again, or open {url}")
ALL_SAVED = phrase("Everything is saved.")
