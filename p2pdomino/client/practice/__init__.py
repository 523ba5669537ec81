"""A table in this process alone, with no network and no record: for lessons, and to play on from a moment."""
