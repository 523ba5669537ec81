"""What only Windows does: its keys, its window, its NUL and its code pages."""

import subprocess
import sys

import pytest

from tests.cli.test_survival import assert_one_history, three_at_table
from tests.programs import PATIENCE, WINDOWS, Program, p2pdomino

pytestmark = pytest.mark.skipif(not WINDOWS, reason="only Windows has these")
CTRL_BREAK, WINDOW_CLOSED = 1, 2
# A console tells of an event by starting a thread at CtrlRoutine. Wine's can send neither of these two.
WITH_A_CONSOLE = """
import ctypes, os, pathlib, threading, time
from p2pdomino.cli import main

def console(event=pathlib.Path(os.environ["P2PDOMINO_HOME"], "event")):
    while not event.exists() or not event.read_text():
        time.sleep(0.1)
    kernel, number = ctypes.windll.kernel32, int(event.read_text())
    routine = ctypes.cast(ctypes.windll.kernelbase.CtrlRoutine, ctypes.c_void_p)
    thread = kernel.CreateThread(None, 0, routine, ctypes.c_void_p(number), 0, None)
    kernel.WaitForSingleObject(thread, -1)
    if number == 2:
        os._exit(99)

threading.Thread(target=console, daemon=True).start()
main()
"""


@pytest.mark.parametrize("event", [CTRL_BREAK, WINDOW_CLOSED], ids=["Ctrl-Break", "window closed"])
def test_the_host_hands_the_table_over(programs, monkeypatch, event):
    monkeypatch.setattr(Program, "entry", ("-c", WITH_A_CONSOLE))
    ann, bob, cy, _ = three_at_table(programs, [], 3)
    (ann.home / "event").write_text(str(event))
    assert ann.finish() == 0
    cy.expect("notice", code="hand_over", seat=1)
    assert_one_history(programs, [bob, cy.play_on()], voids=0)


def test_a_match_is_played_to_its_end_with_output_to_nul(tmp_path):
    record = tmp_path / "match.domino"
    play = [sys.executable, "-m", "p2pdomino", "play", "block", "--rule", "rounds=1", "--record", record]
    subprocess.run(play, input=b"\r\n" * 99, stdout=subprocess.DEVNULL, timeout=PATIENCE, check=True)
    assert "Verified: 1 round" in p2pdomino("verify", record).stdout


def settled(code, **options):
    probe = f"import os, p2pdomino.cli.windows as windows; windows.settle_in(); {code}"
    return (
        subprocess.check_output([sys.executable, "-c", probe], timeout=PATIENCE, **options).decode().strip()
    )


def test_nul_is_no_keyboard():
    assert settled("print(os.isatty(0), os.read(0, 9))", stdin=subprocess.DEVNULL) == "False b''"


def test_pipes_carry_utf_8():
    assert settled("print(input().upper())", input="привет, Zoë\r\n".encode()) == "ПРИВЕТ, ZOË"


def test_arguments_are_as_typed():
    assert "with ~*Łucja and" in p2pdomino("play", "block", "--name", "~*Łucja").stdout
