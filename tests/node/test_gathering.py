"""A host sends the steps of one wait together, and keeps none back for longer than a tick."""

from p2pdomino.node.node import TICK_SECONDS
from p2pdomino.testing import Table
from tests.frames import hello
from tests.node.cheats import Company


def test_the_keys_for_a_sealed_draw_share_one_flush(monkeypatch):
    table = Company("draw", ("Ann", "Bob", "Cy", "Di"), sealed=True)
    assert table.play_until(lambda name: name != "Ann" and "draw" in map(str, table.view(name).legal_moves))
    drawer, run, flushes = table.mover(), table.host.node.run, []
    held = len(table.view(drawer).hand)

    def counted(*args):
        batch = run(*args)
        flushes.append(len(batch.for_disk))
        return batch

    monkeypatch.setattr(table.host.node, "run", counted)
    table.play(drawer, "draw")
    # The draw with the host's own key, then the keys of the two other guests.
    assert [entries for entries in flushes if entries] == [2, 2]
    assert len(table.view(drawer).hand) == held + 1


def test_a_step_is_sent_within_a_tick_although_another_party_is_silent():
    table = Table(players=2, empty_seats=1)
    silent = table.connect()
    silent.send(hello())
    table.advance(TICK_SECONDS)
    assert [message["who"] for message in silent.receive() if message["type"] == "stepped"] == [255, 0]
