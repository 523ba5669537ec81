"""One module for each command, whose `command` is what click runs."""
