"""Reading and checking a record, with no node."""
