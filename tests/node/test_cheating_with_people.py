"""A host that lies about stand-ins, claimed seats, latecomers or the tally."""

import pytest
from msgspec.structs import replace

from p2pdomino.fair.keys import Key
from p2pdomino.rules import Rules
from p2pdomino.wire import commands, entries
from p2pdomino.wire.fields import Sitter, Tally
from tests.node.cheats import Company, signed_anew, verify
from tests.node.test_accidents import both_deals, codes, in_play

MAL = Sitter("Mal", key=Key(bytes(32)).public)
NOT_FREE = "Ann (the host) gave away a seat that was not free"


def at_bobs_turn(*, sealed):
    table = in_play(sealed=sealed)
    assert table.play_until(lambda name: name == "Bob")
    return table, str(table.view("Bob").legal_moves[0])


def told(table, story, start=None):
    """What `verify` says of a record that goes on with these entries."""
    return verify(signed_anew(story, table.founder_key, start or table["Cy"].record))


@both_deals
def test_no_bot_moves_for_a_player_unless_the_record_has_said_that_one_stands_in(sealed):
    table, move = at_bobs_turn(sealed=sealed)
    table.record(entries.Moved(1, move, by="stand_in"))
    assert table.verdict("Bob", "Cy").startswith("Ann (the host) ")


@pytest.mark.parametrize("stays", [False, True])
def test_at_a_sealed_table_a_stand_ins_move_still_needs_the_seats_own_key(stays):
    table, move = at_bobs_turn(sealed=True)
    story = [entries.Away(1, stays=stays), entries.StandIn(1), entries.Moved(1, move, by="stand_in")]
    code, report = told(table, story)
    assert (code, "The check failed. Ann (the host) " in report) == (1, True), report


@both_deals
def test_a_player_for_whom_a_bot_is_put_in_unasked_is_told(sealed):
    table, _ = at_bobs_turn(sealed=sealed)
    table.do("Ann", commands.StandIn(1))
    assert "stand_in" in set(codes(table, "Bob")) & set(codes(table, "Cy"))


@both_deals
@pytest.mark.parametrize("seat", [0, 1, 3, 4], ids=["its own", "a player's", "a bot's", "none"])
def test_only_the_seat_of_a_person_who_is_away_can_be_claimed(sealed, seat):
    table = in_play(sealed=sealed, bots=1)
    table.record(entries.Seated(seat, MAL, claimed=True))
    assert table.verdict("Bob", "Cy").startswith("Ann (the host) ")


def test_a_claim_cannot_take_over_a_sealed_hand_in_play():
    code, report = told(in_play(sealed=True), [entries.Away(1), entries.Seated(1, MAL, claimed=True)])
    assert (code, NOT_FREE in report) == (1, True)


@pytest.mark.parametrize("whose", [0, 2], ids=["the host's", "another player's"])
def test_a_claim_cannot_give_a_second_seat_to_a_key(whose):
    table = in_play()
    code, _ = told(
        table, [entries.Away(1), entries.Seated(1, table.ledger.match_entry.seats[whose], claimed=True)]
    )
    assert code == 1


def test_a_claimed_seat_keeps_its_name_and_the_audit_says_that_it_was_claimed():
    code, report = told(in_play(), [entries.Away(1), entries.Seated(1, MAL, claimed=True)])
    assert (code, "Mal" in report) == (0, False)
    assert "In round 1, the host gave Bob's seat to a new key, under the same name." in report


@pytest.mark.parametrize(
    ("game", "bots", "seat", "in_a_round"),
    [("spinner", 0, 3, True), ("spinner", 0, 4, False), ("block", 1, 4, False), ("partnership", 1, 4, False)],
    ids=["in mid-round", "past the next seat", "with no room", "among teams"],
)
def test_a_player_is_dealt_in_only_between_rounds_and_where_the_game_has_a_place(
    game, bots, seat, in_a_round
):
    table = Company(game, bots=bots)
    code, report = told(table, [entries.Seated(seat, MAL)], None if in_a_round else table["Cy"].record[:1])
    assert (code, NOT_FREE in report) == (1, True)


def test_a_host_that_begins_a_rematch_with_another_tally_is_contradicted():
    table = Company(Rules.named("block", rounds=1))
    table.play_round()
    table.wait(1)
    table.do("Ann", commands.Rematch())
    room = table["Ann"].node.context.room
    room.tally = replace(room.tally, wins=room.tally.wins | {"Ann": 7})
    table.start()
    assert "tally" in codes(table, "Bob")


def test_names_in_a_tally_are_cleaned():
    table = Company(start=False)
    table["Ann"].node.context.room.tally = Tally(1, {"\x1b[2JMal": 1})
    table.start()
    assert not [name for name in table["Bob"].node.guest.table_state().tally.wins if "\x1b" in name]
