"""Runs the tests. Arguments go to pytest."""

import os
import sys

from checkout import ROOT, become_python, ready

ready("[test]")
os.chdir(ROOT)
os.environ["P2PDOMINO_BIND"] = "127.0.0.1"
# Hundreds of programs are started, and each would compile the package again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
# Many tests only wait for such a program, so there are more workers than cores.
workers = min(8, 2 * (os.cpu_count() or 1))
become_python("-m", "pytest", "-n", str(workers), "--dist", "worksteal", *sys.argv[1:])
