"""The part of a node that orders the table's events."""
