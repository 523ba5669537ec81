"""What can be wrong with a record as a file, and with saving rules."""

from p2pdomino.i18n import phrase

CANNOT_READ = phrase("Cannot read {file}: {cause}.")
CANNOT_WRITE = phrase("Cannot write the record to {file}: {cause}.")
