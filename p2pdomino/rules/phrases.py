"""What points were scored for, and how a sum of them is written."""

from p2pdomino.i18n import phrase

NOTHING_COUNTED = phrase("It is blocked: no tile fits, and no hand is counted.")
