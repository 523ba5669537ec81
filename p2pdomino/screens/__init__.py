"""Every screen, written once: a function that gives `blocks`, which each face draws in its own way.

`start/` has the screens on the way to a table, and `table/` those at one. A `Stack` holds the open ones.
"""
