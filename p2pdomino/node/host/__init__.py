"""The host: the part of a node that orders the table's events and writes the record."""
