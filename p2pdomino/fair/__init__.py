"""The shuffle, the keys, and the two ways to deal."""
