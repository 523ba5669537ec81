"""Data folders that version 1 left in mid-round, with phones. Every later version must open them whole.

`one-laptop` was killed; its Di came as a watcher and then asked for a seat. `sealed` has a password and was
stopped with Ctrl-C. `two-laptops` was adjourned, and its guest served the phones. `shown.json` is what the
phones held and showed at that moment.
"""

import json
from functools import partial
from pathlib import Path

import pytest
import trio

import p2pdomino
from p2pdomino import events
from p2pdomino.net.connector import IN_PERSON
from p2pdomino.store import files, rooms, tickets
from p2pdomino.store.home import home
from p2pdomino.store.rooms import RoomFile
from p2pdomino.store.seats import SeatFile, saved_seats
from p2pdomino.wire import commands
from tests.stored.folders import assert_hands, reopened, restore

STORED = Path(__file__).parent / "format-2" / "phones"
SHOWN = json.loads((STORED / "shown.json").read_bytes())


def room_file():
    ((_, saved),) = saved_seats()
    return RoomFile(saved.secrets.secret)


def old_files():
    return [*home().glob("web/*"), *home().glob("carried/*")]


async def assert_round_ends(table, seats):
    """Bots play every hand to the end, so each key has to be the right one."""
    for seat in range(seats):
        table.submit(commands.StandIn(seat))
    while not any(isinstance(event, events.RoundOver) for event in table.events):
        await trio.sleep(0.05)
    assert not [event for event in table.events if getattr(event, "code", None) == "void"]


@pytest.fixture(autouse=True)
def _bots_do_not_dawdle(monkeypatch):
    monkeypatch.setattr("p2pdomino.node.guest.host_status.BOT_SECONDS", 0)
    monkeypatch.setattr("p2pdomino.node.host.referee.BOT_SECONDS", 0)


@pytest.mark.parametrize("name", ["one-laptop", "sealed"])
async def test_the_match_goes_on_at_the_same_link_and_each_phone_has_its_hand(name):
    port, shown = restore(STORED / name), SHOWN[name]
    async with reopened(IN_PERSON.resume) as table:
        assert table.links.guests == f"http://127.0.0.1:{port}/{shown['link']}"
        await assert_hands(table, shown["phones"])
        for page in (await table.page(shown["watcher"]), await table.television(shown["television"])):
            assert not (await page.at("playing"))["hand"]
        assert old_files() == []
    async with reopened(IN_PERSON.resume) as table:
        await assert_hands(table, shown["phones"])
        await assert_round_ends(table, 1 + len(shown["phones"]))
    assert len(p2pdomino.verify(table.record).rounds) == 1


async def test_the_password_still_guards_the_door():
    restore(STORED / "sealed")
    async with reopened(IN_PERSON.resume) as table:
        await (stranger := await table.page(None)).send("sit", name="Zoe", watch=True, password="barley")
        assert (await stranger.turned_away())["password"]
        await stranger.sit("Zoe", watch=True, password="sesame")


async def test_a_guest_that_served_the_phones_serves_them_again(monkeypatch, tmp_path):
    shown = SHOWN["two-laptops"]
    restore(STORED / "two-laptops")
    async with reopened(IN_PERSON.resume) as host:
        monkeypatch.setenv("P2PDOMINO_HOME", str(tmp_path / "guest"))
        port = restore(STORED / "two-laptops-guest")
        async with reopened(partial(IN_PERSON.connect, host.address)) as guest:
            assert guest.links.guests == f"http://127.0.0.1:{port}/{shown['link']}"
            await assert_hands(guest, shown["phones"])
            await assert_round_ends(host, 4)


@pytest.mark.parametrize(
    ("owner", "step"),
    [(rooms, "_write"), (Path, "replace"), (files, "flush_folder"), (tickets, "delete"), (SeatFile, "close")],
    ids=["empty draft", "whole draft", "renamed", "nothing deleted", "one key deleted"],
)
def test_a_migration_that_is_cut_off_loses_nothing(monkeypatch, owner, step):
    def power_cut(*_):
        raise KeyboardInterrupt

    def kept(room):
        return room.link, {
            token: each.secret for token, each in room.visitors.items() if each.wish != "watch"
        }

    restore(STORED / "one-laptop")
    before = room_file().load()
    assert kept(before)[1].keys() == {phone["token"] for phone in SHOWN["one-laptop"]["phones"].values()}
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(owner, step, power_cut)
        room_file().save(before)
    room_file().save(room_file().load())
    assert (kept(room_file().load()), old_files()) == (kept(before), [])


def test_a_key_that_cannot_be_read_is_not_deleted():
    restore(STORED / "one-laptop")
    (unreadable := next(home().glob("carried/*.json"))).write_bytes(b"{")
    room_file().save(room_file().load())
    assert old_files() == [unreadable]
