"""Friends do not all update on one evening: a released copy plays with this one, in every role."""

import subprocess
import sys

import pytest

from tests.cli.test_survival import assert_one_history, three_at_table
from tests.programs import p2pdomino


def test_the_released_copy_is_the_one_that_runs(released):
    where = [sys.executable, "-c", "import p2pdomino.table.roles as roles; print(roles.__file__)"]
    assert subprocess.check_output(where, cwd=released, text=True).startswith(str(released))


@pytest.mark.parametrize(
    ("older", "deal"),
    [("ann cy", []), ("bob", ["--sealed"]), ("cy", [])],
    ids=["as host and as guest", "as heir", "as guest of two new hosts"],
)
def test_a_released_copy_plays_through_a_take_over(programs, released, older, deal):
    programs.copies = dict.fromkeys(older.split(), released)
    ann, bob, cy, _ = three_at_table(programs, deal, 1)
    cy.turn = None
    bob.expect("round_over")
    ann.kill()
    cy.expect("notice", code="take_over", seat=1)
    again = programs.start("ann", "resume").play_on()
    cy.expect("notice", code="back", seat=0)
    assert_one_history(programs, [again, bob, cy.play_on()], voids=1)
    assert p2pdomino("verify", programs.record("bob"), cwd=released).returncode == 0


def test_a_released_guest_comes_back_to_a_host_that_resumes(programs, released):
    programs.copies = {"bob": released, "cy": released}
    ann, bob, cy, _ = three_at_table(programs, [], 60)
    ann.kill()
    assert_one_history(programs, [programs.start("ann", "resume").play_on(), bob, cy.play_on()], voids=0)
