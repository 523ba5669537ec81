"""Starts p2pdomino from this checkout, with any arguments."""

import sys

from checkout import become_python, ready

ready("")
become_python("-P", "-m", "p2pdomino", *sys.argv[1:])
