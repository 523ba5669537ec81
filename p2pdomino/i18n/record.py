"""What an audit can find. A charge has the place {who}, and no full stop: a verdict says where it was."""

from p2pdomino.i18n import Text, phrase

THE_HOST = phrase("The host")


def within_a_sentence(name: Text) -> Text:
    return phrase("the host") if name == THE_HOST else name


OPENING_VERDICT = phrase("{charge}.")

# Damage, which accuses nobody
NO_OPENING = phrase(
    "Entry {entry}, at byte {offset} of the entries, does not open a match: it was edited or damaged."
)
AFTER_THE_END = phrase(
    "Entry {entry}, at byte {offset} of the entries, comes after the end of the match:"
    " it was edited or damaged."
)

# The deal

# The round, played again with every hand face up

# Entries that public facts do not allow
INVALID_KEYS = phrase("{who} seated players with keys that are not valid or not their own")
FALSE_LOT_TILES = phrase("{who} showed tiles for the lot that the seeds do not give")
