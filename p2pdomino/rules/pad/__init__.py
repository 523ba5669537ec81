"""A score pad for real tiles: people report each round, and the game's own parts count it."""
