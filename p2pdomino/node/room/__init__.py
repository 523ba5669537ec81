"""The room: the people of an evening, and all else that outlasts a match. It is data, and does no I/O."""
