"""Several matches in one room, between separate processes, through JSON lines."""

import json
from collections import Counter

import p2pdomino
from tests.programs import p2pdomino as run

SHORT = ("block", "--rule", "rounds=1")


def assert_tallies(*programs):
    """Each `wins` counts the winners of the matches so far."""
    wins = Counter()
    for line in (line for program in programs for line in program.lines):
        if line["type"] == "started":
            names = line["names"]
        elif line["type"] == "match_over":
            wins.update({name: int(seat in line["winners"]) for seat, name in enumerate(names)})
            assert line["wins"] == dict(wins)


def test_a_host_with_a_number_of_players_starts_each_match_by_itself(programs):
    ann = programs.host("ann", *SHORT, "--players", 2, "--bot", "easy", "--matches", 3)
    bob = programs.join("bob", ann, "--bot", "easy")
    assert (bob.finish(), len(bob.of("started"))) == (0, 1)
    assert not list(bob.home.glob("seats/*.json"))
    ann.expect("match_over")
    ann.expect("joined", name="ann")  # The next lobby is open.
    cy = programs.join("cy", ann, "--bot", "easy", "--matches", 0)
    assert (ann.finish(), cy.finish()) == (0, 0)
    assert [line["names"] for line in ann.of("started")] == [["ann", "bob"], ["ann", "cy"], ["ann", "cy"]]
    assert_tallies(ann)
    assert (cy.of("match_over"), ann.of("refused")) == (ann.of("match_over")[1:], [])
    assert [p2pdomino.verify(path).finished for path in programs.folder.glob("ann*.domino")] == [True] * 3


def test_a_host_whose_input_has_ended_plays_all_its_matches():
    arguments = ("host", *SHORT, "--port", 0, "--bots", 1, "--bot", "easy", "--matches", 3)
    ended = run(*arguments, input='{"type":"start"}\n')
    kinds = [json.loads(line)["type"] for line in ended.stdout.splitlines()]
    assert (ended.returncode, kinds.count("match_over"), "refused" in kinds) == (0, 3, False)


def test_a_room_outlasts_its_host_in_the_lobby_in_a_match_and_between_two(programs):
    first = programs.host("ann", *SHORT, "--matches", 0)
    bob = programs.join("bob", first, "--bot", "easy", "--matches", 2)
    first.expect("joined", name="bob")
    first.kill()

    second = programs.start("ann", "resume", "--matches", 0)
    assert second.expect("listening")["address"] == first.address
    second.expect("joined", name="bob", seat=1)
    second.send({"type": "start"})
    second.expect("turn")
    second.kill()

    third = programs.start("ann", "resume", "--matches", 0).play_on()
    third.expect("match_over")
    third.send({"type": "rematch"})
    third.expect("joined", name="bob")
    third.kill()

    fourth = programs.start("ann", "resume").play_on()
    fourth.expect("joined", name="bob", seat=1)
    fourth.send({"type": "start"})
    assert (fourth.finish(), bob.finish()) == (0, 0)
    assert bob.of("match_over") == third.of("match_over") + fourth.of("match_over")
    assert_tallies(bob)


def test_a_bot_stands_in_and_a_seat_is_claimed_in_mid_round(programs):
    ann = programs.host("ann", "block", "--rule", "rounds=9", "--players", 2).play_on()
    bob = programs.join("bob", ann)
    bob.expect("turn")
    ann.hold()
    ann.send({"type": "stand_in", "seat": 1})
    bob.expect("notice", code="stand_in", seat=1)
    bob.expect("moved", seat=1, by="stand_in")
    bob.send({"type": "ask_for_seat"})
    ann.expect("notice", code="back", seat=1)
    ann.play_on()
    hand = bob.expect("turn")["view"]["hand"]
    bob.kill()

    again = programs.start("elsewhere", "join", ann.address, "--name", "bob", "--wait-for-seat")
    ann.expect("notice", code="wants_seat", name="bob", seat=1)
    ann.send({"type": "give_seat", "name": "bob", "seat": 1})
    assert again.expect("turn")["view"]["hand"] == hand
    ann.send({"type": "end_match"})
    assert (ann.finish(), again.finish()) == (0, 0)


def test_the_first_person_runs_the_room_of_a_host_without_a_seat_and_deals_in_a_fifth(programs):
    host = programs.host("host", "spinner", "--rule", "rounds=2", "--no-seat", "--bots", 3)
    ann = programs.join("ann", host)
    ann.expect("notice", code="runner", name="ann")
    ann.send({"type": "start"})
    ann.expect("turn")
    eve = programs.join("eve", host, "--wait-for-seat", "--bot", "easy")
    ann.expect("notice", code="wants_seat", name="eve")
    ann.send({"type": "give_seat", "name": "eve", "seat": 4})
    ann.expect("notice", code="seat_promised", seat=4)
    ann.play_on()
    assert (host.finish(), ann.finish(), eve.finish()) == (0, 0, 0)
    assert [len(line["totals"]) for line in ann.of("round_over")] == [4, 5]
    assert eve.of("started")[-1]["seat"] == 4
