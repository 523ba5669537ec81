"""Each check of the simulation can fail: a bug is put into the real nodes, and some seed must find it."""

import itertools

import pytest

from p2pdomino.fair.keys import Key
from p2pdomino.fair.sealed import Sealed
from p2pdomino.node.context import NodeContext
from p2pdomino.node.effects import Batch, Send, Write, perform
from p2pdomino.node.failover.recovery import Search
from p2pdomino.node.host.absence import Absences
from p2pdomino.node.host.referee import Referee
from p2pdomino.node.node import Node
from p2pdomino.node.record.roster import Roster
from p2pdomino.node.roles import Roles
from p2pdomino.node.router import Router
from p2pdomino.wire.commands import ForRunner
from tests.simulation.history import History
from tests.simulation.match import Match
from tests.simulation.pinned import first_to_break, seeds_for


def the_host_tells_before_it_writes(patch):
    store = Batch.store

    def frames_first(batch, process):
        if process.node.host:
            perform([effect for effect in batch._outward if isinstance(effect, Send)], process)
            batch._outward = [effect for effect in batch._outward if not isinstance(effect, Send)]
        return store(batch, process)

    patch(Batch, "store", frames_first)


def the_host_never_flushes(patch):
    do = NodeContext.do
    patch(
        NodeContext,
        "do",
        lambda context, e: do(context, e._replace(flush=False) if isinstance(e, Write) else e),
    )


def the_host_forgets_and_is_not_reminded(patch):
    the_host_never_flushes(patch)
    patch(History, "check_stored", lambda history, machine, frames: None)
    patch(Router, "_offered", lambda router, *entry: None)
    patch(Search, "_lost_entries", lambda search, seen: False)


def a_host_goes_on_without_a_majority(patch):
    patch(Roster, "may_go_on", lambda roster, keys: True)


def any_guest_takes_over_and_both_finish(patch):
    a_host_goes_on_without_a_majority(patch)
    patch(Roster, "is_majority", lambda roster, keys: True)
    patch(History, "written", lambda history, machine, frames: None)
    patch(History, "_check_results", lambda history, machine, tip, is_the_end=False: None)


def a_hand_goes_to_the_wrong_seat(patch):
    tell = Referee._tell_seats

    def with_two_seats_swapped(referee):
        seated = referee._peers.seated
        referee._peers.seated = {
            seat: seated.get(seat ^ 1, peer) if seat > 1 else peer for seat, peer in seated.items()
        }
        tell(referee)
        referee._peers.seated = seated

    patch(Referee, "_tell_seats", with_two_seats_swapped)


def a_sealed_seat_gives_away_its_own_keys(patch):
    patch(Sealed, "foreign", lambda deal, who, places: list(places))


def the_host_seed_is_handed_over_unboxed(patch):
    box = Key.box
    patch(
        Key,
        "box",
        lambda key, reader, text, nonce: text if len(text) == 32 else box(key, reader, text, nonce),
    )


def a_seed_is_forgotten_in_a_crash(patch):
    seed, start, runs = Key.seed, Roles.come_back, itertools.count()

    def resume(node, typed):
        salt = bytes([next(runs) % 256])
        node.identity.key.seed = lambda ctx, who: seed(node.identity.key, ctx + salt, who)
        start(node, typed)

    patch(Roles, "come_back", resume)


def no_bot_ever_stands_in(patch):
    patch(Absences, "all_accounted_for", property(lambda absences: not absences._missing_since))


def guests_take_over_without_any_grace(patch):
    patch(Search, "_past_grace", lambda search, by: not by)


def a_guests_order_is_not_refused(patch):
    take = Node._take
    patch(
        Node,
        "_take",
        lambda node, asked: (not node.host and isinstance(asked, ForRunner)) or take(node, asked),
    )


BUGS = [
    (a_guests_order_is_not_refused, "host's act"),
    (guests_take_over_without_any_grace, "cost"),
    (the_host_tells_before_it_writes, "sent first"),
    (the_host_never_flushes, "sent first"),
    (the_host_forgets_and_is_not_reminded, "lost move"),
    (a_host_goes_on_without_a_majority, "two halves"),
    (any_guest_takes_over_and_both_finish, "history"),
    (a_hand_goes_to_the_wrong_seat, "secret"),
    (a_sealed_seat_gives_away_its_own_keys, "secret"),
    (the_host_seed_is_handed_over_unboxed, "secret"),
    (a_seed_is_forgotten_in_a_crash, "accusation"),
    (no_bot_ever_stands_in, "no end"),
]


@pytest.mark.parametrize(("plant", "check"), BUGS, ids=[plant.__name__ for plant, _ in BUGS])
def test_the_simulation_finds_a_planted_bug(plant, check, monkeypatch):
    plant(monkeypatch.setattr)
    assert first_to_break(Match.from_seed, check, seeds_for(plant.__name__)) is not None
