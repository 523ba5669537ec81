import pytest

from tests import programs, quick
from tests.faces.terminal.pty_program import Program
from tests.faces.test_streams import fill, stalled
from tests.programs import p2pdomino


@pytest.mark.parametrize(
    ("function", "starts"),
    [
        (lambda: [p2pdomino(command) for command in ("rules", "stats")], True),
        (lambda: programs.p2pdomino("rules"), True),
        (lambda: Program(), True),
        (lambda: stalled(streams=[]), True),
        (lambda: fill(0), False),
    ],
    ids=["function", "module", "class", "decorated", "none"],
)
def test_a_process_is_seen_through_the_helper_that_starts_it(function, starts):
    assert quick.reaches_subprocess(function) == starts
