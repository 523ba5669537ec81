"""The host judges every move, whatever the guest's own program has or has not checked."""

import pytest

from p2pdomino import IllegalMove, Rules, events
from p2pdomino.fair.hashing import digest
from p2pdomino.testing import Table
from p2pdomino.wire import limits
from tests.frames import frame, hello

HANDS = ["6-6 6-3 0-0", "6-1 2-2 4-0"]


class PlainGuest:
    """Seat 1, without a key."""

    def __init__(self, table, reveal=bytes(32)):
        self.socket = table.connect()
        self.socket.send(hello(legal=True))
        seen = self.socket.receive()
        shuffle = next(message for message in seen if message["type"] == "shuffle")
        commitment = digest("commit", shuffle["ctx"], 1, bytes(32))
        steps = self.say(type="step", step="commit", after=shuffle["n"], data=commitment)
        last = [message for message in steps if message.get("step") == "commit"][-1]
        self.heard = self.say(type="step", step="reveal", after=last["n"], data=reveal) if reveal else []

    def say(self, **message):
        self.socket.send(frame(message))
        return self.socket.receive()

    def turn(self):
        return next(message for message in self.socket.receive() if message["type"] == "turn")


def notices(table, seat):
    return [event.code for event in table.events(seat) if isinstance(event, events.Notice)]


@pytest.fixture
def table():
    return Table(hands=HANDS, boneyard="5-5 5-4", empty_seats=1)


def test_a_plain_guest_is_sent_its_hand_and_its_legal_moves(table):
    guest = PlainGuest(table)
    assert sorted(guest.heard[-1]["tiles"]) == ["2-2", "4-0", "6-1"]
    table.play(0, "6-6")
    assert guest.turn()["legal"] == ["6-1@L", "draw"]


@pytest.mark.parametrize(
    ("move", "code"), [("2-2", "no_fit"), ("6-3", "not_held"), ("x" * 9999, "unreadable")]
)
def test_an_illegal_move_is_refused_and_the_turn_stays_open(table, move, code):
    guest = PlainGuest(table)
    table.play(0, "6-6")
    turn = guest.turn()["id"]
    (refusal,) = guest.say(type="move", id=turn, move=move)
    assert (refusal["code"], refusal["id"]) == (code, turn)
    assert guest.say(type="move", id=turn, move="[1|6]")[0]["move"] == "6-1@L"


def test_a_move_out_of_turn_names_whose_turn_it_is(table):
    guest = PlainGuest(table)
    dealt = next(message for message in guest.heard if message["type"] == "dealt")
    assert guest.say(type="move", id=dealt["n"], move="6-1")[0]["message"] == "It is Ann's turn."


def test_draw_sent_twice_with_one_id_draws_one_tile_even_where_a_second_would_be_legal():
    table = Table("draw", hands=["6-6 6-3", "2-2 4-0"], boneyard="5-5 5-4", empty_seats=1)
    guest = PlainGuest(table)
    table.play(0, "6-6")
    guest.socket.send(frame(type="move", id=guest.turn()["id"], move="draw") * 2)
    answers = guest.socket.receive()
    assert (answers[-2]["legal"], answers[-1]["code"]) == (["draw"], "stale")
    assert table.view(0).counts == (1, 3)


def test_a_keyed_seats_move_needs_its_signature():
    table = Table(hands=HANDS)
    turn = table.events(0)[-1].id
    table.send(0, frame(type="move", id=turn, move="6-6"))
    assert table.sent(0)[-1]["code"] == "bad_proof"
    assert not table.view(1).history


def test_a_watcher_cannot_move_and_is_sent_no_hand():
    table = Table(hands=HANDS)
    watcher = table.connect()
    watcher.send(hello(watch=True, legal=True) + frame(type="move", id=table.events(0)[-1].id, move="6-6"))
    table.play(0, "6-6")
    heard = watcher.receive()
    assert [message["code"] for message in heard if message["type"] == "refused"] == ["watching"]
    assert not {"hand", "turn"} & {message["type"] for message in heard}


def test_a_plain_guest_may_think_in_silence_for_minutes(table):
    guest = PlainGuest(table)
    table.play(0, "6-6")
    table.advance(180)
    assert guest.say(type="move", id=guest.turn()["id"], move="6-1")[0]["type"] == "moved"


def test_a_plain_guest_who_goes_on_its_turn_is_announced_and_replaced_at_once(table):
    guest = PlainGuest(table)
    table.play(0, "6-6")
    guest.socket.close()
    table.play_out()
    assert (notices(table, 0), table.winners is not None) == (["left", "stand_in"], True)


@pytest.mark.parametrize("reveal", [None, b"\1" * 32], ids=["silent", "another seed"])
def test_a_guest_who_commits_and_does_not_reveal_voids_the_deal_and_the_match_goes_on(table, reveal):
    guest = PlainGuest(table, reveal)
    table.advance(31)
    table.play_out()
    assert guest.socket.closed
    assert (notices(table, 0), table.winners is not None) == (["left", "stand_in", "void"], True)


@pytest.mark.parametrize("sealed", [False, True])
def test_a_move_is_made_for_a_player_who_runs_out_of_time_and_is_marked(sealed):
    table = Table("block", turn_seconds=5, sealed=sealed)
    slow = table.turn
    table.advance(4.9)
    assert table.turn == slow
    table.advance(0.3)
    assert [(e.seat, e.by) for e in table.events(1 - slow) if isinstance(e, events.Moved)] == [
        (slow, "clock")
    ]


def test_a_stand_in_gives_the_seat_back_with_the_hand_as_it_now_is():
    table = Table("block", hands=["6-6 6-3 1-1", "6-1 2-2 3-2"], grace_seconds=10)
    table.drop(0)
    table.advance(9)
    assert not table.view(1).history
    table.advance(2)
    table.rejoin(0)
    assert sorted(map(str, table.view(0).hand)) == ["1-1", "6-3"]
    table.play(1, "6-1")
    table.advance(60)
    assert (table.turn, notices(table, 1)) == (0, ["away", "stand_in", "back"])


def test_a_malformed_frame_in_play_costs_only_a_reconnect():
    table = Table(Rules.named("block", rounds=1), 3)
    table.send(1, b"\xff\xff\xff\xff")
    table.advance(1)
    table.play_out()
    assert (notices(table, 0), table.winners is not None) == (["away", "back"], True)


def test_chat_has_a_length_and_a_rate():
    table = Table()
    table.chat(0, "x" * 501)
    for number in range(31):
        table.chat(0, f"line {number}")
    assert [e.code for e in table.events(0) if isinstance(e, events.Refused)] == ["chat_length", "chat_rate"]
    assert len([event for event in table.events(1) if isinstance(event, events.Chat)]) == 30


def test_chat_stops_before_it_can_crowd_the_game_out_of_the_record(monkeypatch):
    monkeypatch.setattr(limits, "CHAT_RECORD_BYTES", 100)
    table = Table()
    table.chat(0, "hello")
    assert table.events(0)[-1].code == "record_full"
    table.play_out()
    assert table.winners


def test_the_guests_own_node_refuses_a_move_out_of_turn():
    with pytest.raises(IllegalMove, match="Ann's turn"):
        Table(hands=HANDS).play(1, "6-1")
