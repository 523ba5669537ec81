"""Accidents with real processes, sockets and files. tests/node/test_accidents.py has their relatives."""

import time

import pytest

from p2pdomino.store import record_file
from tests.cli.test_survival import MATCH, assert_one_history, three_at_table
from tests.programs import PATIENCE, WINDOWS, Program

# Each accident meets one deal here and both in memory.
SEALED = ["--sealed"]


def two_at_table(programs, deal, grace):
    """Ann hosts. Play stops in round 2, on Bob's turn."""
    ann = programs.host("ann", *MATCH, "--players", 2, "--grace-seconds", grace, *deal).play_on()
    bob = programs.join("bob", ann)
    while (turn := bob.expect("turn"))["view"]["round"] == 1:
        bob.send({"type": "move", "id": turn["id"], "move": turn["legal"][0]})
    return ann, bob


def test_a_host_whose_record_was_cut_short_takes_it_back_from_its_guest(programs):
    ann, bob = two_at_table(programs, [], 60)
    ann.kill()
    path = programs.record("ann")
    path.write_bytes(record_file.FIRST_LINE + b"".join(record_file.read(path).frames[:9]))
    assert_one_history(programs, [programs.start("ann", "resume").play_on(), bob.play_on()], voids=0)


def test_a_host_that_resumes_after_the_grace_time_still_has_its_round(programs):
    ann, bob = two_at_table(programs, SEALED, 1)
    ann.kill()
    bob.expect("notice", code="stranded")
    # A script soon goes on alone, and a slow machine takes longer than that to start a program.
    bob.freeze()
    ann = programs.start("ann", "resume")
    ann.expect("listening")
    bob.thaw()
    assert_one_history(programs, [ann.play_on(), bob.play_on()], voids=0)


def test_after_a_night_the_third_player_is_waited_for(programs):
    ann, bob, cy, turn = three_at_table(programs, SEALED, 60)
    for player in (cy, bob, ann):
        player.interrupt()
        assert player.finish() == 0
    ann, bob = programs.start("ann", "resume").play_on(), programs.again(bob).play_on()
    bob.expect("notice", code="missing", message="The match is waiting for cy.")
    cy = programs.again(cy)
    assert cy.expect("turn") == turn
    assert_one_history(programs, [ann, bob, cy.play_on()], voids=0)


def test_a_guest_that_was_frozen_for_longer_than_its_patience_comes_back(programs):
    ann, bob, cy, _ = three_at_table(programs, [], 0)
    bob.hold()
    cy.freeze()
    bob.expect("notice", code="away", seat=2)
    cy.thaw(after=10.5)
    bob.expect("notice", code="back", seat=2)
    assert_one_history(programs, [ann, bob.play_on(), cy.play_on()], voids=0)


@pytest.mark.parametrize(
    ("deal", "order"), [([], "cy ann bob"), (SEALED, "bob cy ann")], ids=["plain", "sealed"]
)
def test_all_press_ctrl_c_in_the_same_second_and_resume_the_same_round(programs, deal, order):
    *players, turn = three_at_table(programs, deal, 60)
    for step in (Program.freeze, Program.interrupt, Program.thaw):
        for player in players:
            step(player)
    assert [player.finish() for player in players] == [0, 0, 0]
    back = {name: programs.start(name, "resume") for name in order.split()}
    assert back["cy"].expect("turn") == turn
    assert_one_history(programs, [player.play_on() for player in back.values()], voids=0)


@pytest.mark.skipif(WINDOWS, reason="Windows does not delete an open file")
def test_a_record_and_a_seat_key_that_are_deleted_in_play_are_written_again(programs):
    ann, bob = two_at_table(programs, [], 60)
    lost = [programs.record("ann"), *(programs.folder / "ann" / "seats").glob("*.json")]
    for path in lost:
        path.unlink()
    deadline = time.monotonic() + PATIENCE
    while not all(path.exists() for path in lost) and time.monotonic() < deadline:
        time.sleep(0.1)
    ann.kill()
    assert_one_history(programs, [programs.start("ann", "resume").play_on(), bob.play_on()], voids=0)


def test_a_guest_whose_folder_cannot_keep_its_seat_is_warned_and_then_told_why(programs):
    (programs.folder / "bob").write_text("A file, so that no folder can be made here.")
    ann = programs.host("ann", *MATCH, "--players", 2)
    bob = programs.start("bob", "join", ann.address, "--name", "bob")
    assert "cannot take the seat back" in bob.expect("notice", code="seat_not_kept")["message"]
    ann.expect("started")
    bob.kill()
    again = programs.again(bob)
    assert (again.finish(), "its key could not be kept in" in again.errors) == (3, True)
