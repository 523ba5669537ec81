"""The Windows build, under Wine, at one table with this one."""

import os
import subprocess
from pathlib import Path

import pytest

from tests.cli.test_survival import assert_one_history, three_at_table
from tests.programs import ROOT, WINDOWS, Program

WINE = os.environ.get("P2PDOMINO_WINE")
pytestmark = pytest.mark.skipif(WINDOWS or not WINE, reason="needs P2PDOMINO_WINE; see scripts/wine/python")


class UnderWine(Program):
    """Wine turns SIGINT into Ctrl-C."""

    @staticmethod
    def _start(*arguments, env, stderr, **options):
        kept = Path(WINE).resolve()
        env |= {"P2PDOMINO_WINE": str(kept), "__PYVENV_LAUNCHER__": f"Z:{kept}/venv/Scripts/python.exe"}
        command = [ROOT / "scripts/wine/python", *map(str, arguments)]
        # Wine cannot hand Python a file.
        with subprocess.Popen(["cat"], stdin=subprocess.PIPE, stdout=stderr).stdin as errors:
            return subprocess.Popen(command, env=env, stderr=errors, **options)


@pytest.mark.parametrize("deal", [[], ["--sealed"]], ids=["commit-reveal", "sealed"])
@pytest.mark.parametrize("on_windows", ["ann", "bob"])
def test_a_table_is_handed_to_the_other_system_and_resumed_there(programs, on_windows, deal):
    programs.kinds[on_windows] = UnderWine
    ann, bob, cy, _ = three_at_table(programs, deal, 120)
    ann.interrupt()
    assert ann.finish() == 0
    cy.expect("notice", code="hand_over", seat=1)
    if deal:
        cy.turn = None
        cy.expect("notice", code="void")  # Nobody can stand in for a sealed hand.
    ann = programs.start("ann", "resume").play_on()
    cy.expect("notice", code="back", seat=0)
    bob.kill()
    cy.expect("notice", code="host_lost")
    bob = programs.start("bob", "resume").play_on()
    assert_one_history(programs, [ann, bob, cy.play_on()], voids=len(deal))
