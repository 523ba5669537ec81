"""Records and seat keys on disk."""
