"""Seeds that are known to reach something rare, so that the tests need not search for them.

A change to the node can move what a seed does. A test then searches on, and only gets slower:
`scripts/simulate.py --pin` finds the seeds again.
"""

import json
from pathlib import Path

from p2pdomino.node.states import TRANSITIONS, Cause, Searching
from tests.simulation.timeline import Violation

FILE = Path(__file__).with_suffix(".json")
SEARCHED = range(3000)
# One in a thousand matches leaves a script that searches to linger. The accidents' tests arrange that.
TO_REACH = {*TRANSITIONS, "seated", "changed game"} - {(Searching, Cause.OUTLIVED)}


def seeds_for(what):
    return [*json.loads(FILE.read_text("utf-8")).get(what, ()), *SEARCHED]


def first_to_break(simulated, check, seeds):
    for seed in seeds:
        try:
            simulated(seed).play()
        except Violation as violation:
            if violation.check == check:
                return seed
    return None
