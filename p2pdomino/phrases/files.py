"""What can be wrong with a record as a file, and with saving rules."""

from p2pdomino.phrases import phrase, template

THE_FILE = phrase("The file")
CANNOT_READ = template("Cannot read {file}: {cause}.")
EMPTY = template("{file} is empty: no match was recorded in it.")
NOT_A_RECORD = template("{file} is not a p2pdomino record: its first line is not that of one.")
NEWER_FORMAT = template("{file} is in the newer record format {format}: update p2pdomino to read it.")
TOO_LARGE_A_RECORD = template("{file} is larger than any record can be.")
CUT_OFF = template("{file} is cut off before its first entry ends.")
CUT_SHORT = phrase("The record is shorter than it should be.")
IS_A_FOLDER = template("{file} is a folder: give --record the name of a file.")
LEFT_ALONE = template("{file} is not a record, so it is left alone: choose another --record.")
CANNOT_WRITE = template("Cannot write the record to {file}: {cause}.")
MAY_NOT_WRITE = template("Cannot write the record to {file}: permission denied.")
BAD_ARENA_FILE = template("The arena's rounds in {file} cannot be played again: {why}")
UNSIGNED = template("{file} holds an arena's rounds. Nobody signed them, so there is nothing to verify.")

BAD_RULES_NAME = phrase("A name for rules can have letters, digits, spaces and dashes.")
RULES_NAME_TAKEN = template("There are saved rules called {name} already. Type another name.")
RULES_NOT_SAVED = template("The rules could not be saved in {folder}: {cause}.")
