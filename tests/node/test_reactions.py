import pytest

from p2pdomino.node import events, inputs, json_events
from p2pdomino.node.room.presence import PresenceEvent
from p2pdomino.rules import Rules
from p2pdomino.testing import Table
from p2pdomino.wire import commands, messages
from tests.node.cheats import Company
from tests.node.phones import Party

FOUR = ("Ann", "Bob", "Cy", "Di")
CLAP, SLAM = commands.React("clap"), commands.React("slam")


def test_a_reaction_reaches_everybody_and_no_record():
    table = Party("classic", ("Ann", "Bob"), {"Pat": "Bob"}, watchers=("Wes",))
    length = len(table.ledger.chain)
    table.phones[0].do(CLAP)
    table.do("Wes", commands.React("wow"))
    seen = [events.Reacted("Pat", 2, "clap"), events.Reacted("Wes", None, "wow")]
    assert [table.told(name, events.Reacted) for name in ("Ann", "Bob", "Wes")] == [seen] * 3
    assert table.phones[0].told(events.Reacted) == seen
    assert len(table.ledger.chain) == length
    assert json_events.line_of(seen[0]) == {"type": "reacted", "name": "Pat", "seat": 2, "reaction": "clap"}


def test_reactions_and_chat_share_one_limit():
    table = Table()
    for _ in range(20):
        table.chat(0, "hi")
        table.react(0, "laugh")
    assert sum(isinstance(event, events.Reacted) for event in table.events(1)) == 15
    assert {event.code for event in table.events(0) if isinstance(event, events.Refused)} == {"chat_rate"}


def test_with_partners_nobody_reacts_during_a_round():
    table = Party("partnership", FOUR, {}, watchers=("Wes",), start=False, paced=True)
    table.do("Bob", CLAP)
    table.start()
    for name in ("Bob", "Wes"):
        table.do(name, CLAP)
        assert table.refusals(name) == ["partners"]
    table.finish_round()
    table.do("Wes", CLAP)
    assert [each.name for each in table.told("Di", events.Reacted)] == ["Bob", "Wes"]


def test_a_reaction_that_does_not_exist_is_refused_or_ignored():
    table = Company()
    table.do("Bob", commands.React("wink"))
    table.do("Ann", lambda node: node.host.peers.tell_all(messages.Reacted("Ann", "wink", 0)))
    table.do("Ann", lambda node: node.host.peers.tell_all(messages.Reacted("Bob", "clap", 9)))
    (posing,) = table.told("Bob", events.Reacted)
    assert (table.refusals("Bob"), posing.seat) == (["bad_line"], None)
    assert posing.name != "Bob"


def about_to_go_out(name, rules, seats, phones, **options):
    """A table at which that player can go out in the first round, and the move."""

    def last_move():
        state = table.phones[0].state if name in phones else table.state(name)
        if state.turn_id and len(state.view.hand) == 1 and (move := state.view.legal_moves[0]).tile:
            return commands.Play(str(move), state.turn_id)
        return None

    for seed in range(50):
        table = Party(rules, seats, phones, seed=seed, **options)
        table.until(lambda: last_move() or table.ledger.outcomes)  # noqa: B023
        if play := last_move():
            return table, play
    raise AssertionError("Nobody is that unlucky.")


@pytest.mark.parametrize(
    ("machine", "name", "rounds", "sealed", "paused"),
    [
        ("Ann", "Ann", 1, False, False),
        ("Bob", "Bob", 1, False, False),
        ("Bob", "Bob", 2, False, True),
        ("Ann", "Pat", 2, False, False),
        ("Bob", "Pat", 1, False, True),
        ("Bob", "Pat", 1, True, False),
    ],
)
def test_a_slam_follows_its_move(machine, name, rounds, sealed, paused):
    phones = {name: machine} if name != machine else {}
    rules = Rules.named("draw", rounds=rounds)
    table, play = about_to_go_out(name, rules, ("Ann", "Bob"), phones, sealed=sealed)
    if paused:
        table.do("Ann", commands.Pause())
    for each in (play, SLAM):
        table.network.later(table[machine], inputs.FromPage(table.phones[0].token, each) if phones else each)
    table.network.flow()
    table.do("Ann", commands.Unpause())
    for listener in ("Ann", "Bob"):
        *_, moved, slam = table.told(listener, events.Moved | events.Reacted)
        assert (slam, str(moved.move)) == (events.Reacted(name, moved.seat, "slam"), play.move)


def test_only_whoever_went_out_slams_and_only_once_with_partners_too():
    table, play = about_to_go_out("Bob", "partnership", FOUR, {})
    for name, command in (("Bob", SLAM), ("Bob", play), ("Di", SLAM), ("Bob", SLAM), ("Bob", SLAM)):
        table.do(name, command)
    assert table.told("Di", events.Reacted) == [events.Reacted("Bob", 1, "slam")]
    assert (table.refusals("Bob"), table.refusals("Di")) == (["no_slam"] * 2, ["no_slam"])


def test_nobody_slams_a_blocked_round():
    table = Table(Rules.named("block", rounds=1), hands=["6-6 1-0", "5-5 2-2"])
    table.play_out()
    for seat in (0, 1):
        table.react(seat, "slam")
        assert table.events(seat)[-1].code == "no_slam"


@pytest.mark.parametrize("is_late", [False, True])
def test_a_slam_counts_until_the_next_rounds_first_move(is_late):
    table = Table(Rules.named("block", rounds=2), hands=["6-6", "5-5"])
    table.play(0, "6-6")
    if is_late:
        table.play(table.turn, table.view(table.turn).legal_moves[0])
    table.react(0, "slam")
    assert (events.Reacted("Ann", 0, "slam") in table.events(1)) is not is_late


def test_everybody_knows_while_a_television_is_watching():
    table = Party("classic", ("Ann", "Bob"), {})
    table.phone("Wes", "Bob", "watch")
    assert not table.state("Ann").televised
    table.do("Bob", inputs.Enter("tv", "TV", "watch", shared=True))
    assert [each.televised for each in (table.state("Ann"), table.phones[0].state)] == [True, True]
    table.do("Bob", inputs.FromPage("tv", PresenceEvent.LOST))
    assert not table.state("Ann").televised
