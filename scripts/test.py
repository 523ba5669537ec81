"""Runs the tests. Arguments go to pytest."""

import os
import sys

from checkout import ROOT, become_python, ready

ready("[test]")
os.chdir(ROOT)
os.environ["P2PDOMINO_BIND"] = "127.0.0.1"
become_python("-m", "pytest", "-n", "auto", "--maxprocesses", "4", "--dist", "worksteal", *sys.argv[1:])
