"""Whole evenings pass, and the simulation finds the ways in which an evening can get stuck or go wrong."""

import pytest

from p2pdomino.node.guest.uplink import Uplink
from p2pdomino.node.guest.visitors import Visitors
from p2pdomino.node.host.absence import Absences
from p2pdomino.node.host.membership import Membership
from p2pdomino.node.host.quorum import Quorum
from p2pdomino.node.room.presence import PresenceEvent
from p2pdomino.node.room.room import Room
from p2pdomino.wire.fields import NO_MATCHES
from tests.simulation.evenings.evening import Evening
from tests.simulation.pinned import first_to_break, seeds_for


def a_resumed_host_never_reaches_the_next_lobby(patch):
    patch(Uplink, "forget_match", lambda uplink: None)


def a_dead_phone_looks_like_a_player_who_thinks(patch):
    note = Visitors._note
    patch(
        Visitors, "_note", lambda self, proxied, sign: sign is PresenceEvent.LOST or note(self, proxied, sign)
    )


def a_resume_brings_back_those_who_left(patch):
    reopen = Room.reopen

    def with_everybody(room):
        reopen(room)
        for visitor in room.visitors.values():
            if not visitor.inside:
                visitor.inside = True
                visitor.note(PresenceEvent.SEEN)

    patch(Room, "reopen", with_everybody)


def a_resumed_table_plays_on_with_no_page_open(patch):
    update = Quorum.update
    patch(Quorum, "update", lambda quorum: quorum.unseen.clear() or update(quorum))


def a_resume_forgets_the_tally(patch):
    reopen = Room.reopen
    patch(Room, "reopen", lambda room: reopen(room) or setattr(room, "tally", NO_MATCHES))


def a_claim_needs_no_yes(patch):
    claimants = Membership.claimants

    def granting(roll, phase):
        found = claimants(roll, phase)
        for seat, peer in found.items():
            if hasattr(phase, "reseating") and peer.person.promised is None:
                roll._room.promise(peer.person, seat)
        return found

    patch(Membership, "claimants", granting)


def a_bot_stands_in_for_whoever_thinks(patch):
    def without_waiting(absences):
        log = absences._ledger.round
        if log and log.turn in absences._peers.seated and len(log.moves) > 2:
            absences.relieve(log.turn)

    patch(Absences, "_time_the_wait", without_waiting)


BUGS = [
    (a_resumed_host_never_reaches_the_next_lobby, "progress"),
    (a_dead_phone_looks_like_a_player_who_thinks, "progress"),
    (a_resume_brings_back_those_who_left, "presence"),
    (a_resumed_table_plays_on_with_no_page_open, "unseen"),
    (a_resume_forgets_the_tally, "tally"),
    (a_claim_needs_no_yes, "hand"),
    (a_bot_stands_in_for_whoever_thinks, "moved"),
]


@pytest.mark.parametrize("seed", range(12))
def test_those_who_are_there_finish_the_match_and_start_another(seed):
    assert Evening(seed).play()["matches"] >= 2


@pytest.mark.parametrize(("plant", "check"), BUGS, ids=[plant.__name__ for plant, _ in BUGS])
def test_the_simulation_finds_a_planted_bug(plant, check, monkeypatch):
    plant(monkeypatch.setattr)
    assert first_to_break(Evening, check, seeds_for(plant.__name__)) is not None
