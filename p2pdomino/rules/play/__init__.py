"""Playing by a game's rules: the deal, the position, rounds, views and matches."""
