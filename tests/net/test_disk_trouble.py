"""One laptop and a phone, on a disk that fills, loses a file or damages one."""

import errno
import json
import os
from functools import partial

import pytest
import trio

import p2pdomino
from p2pdomino.faces.parting import parting_words
from p2pdomino.net.connector import IN_PERSON
from p2pdomino.net.repair import RecordDamaged
from p2pdomino.node import events
from p2pdomino.rules import Rules
from p2pdomino.store import record_file
from p2pdomino.store.home import home
from tests import programs as real
from tests.faces.terminal.pty_program import BRISK, ENTER, Program
from tests.faces.web.pages import resumed, served, serving, together
from tests.stored.folders import restore

GAME = Rules.named("block", rounds=9, hand_size=3)


def told(table, kind):
    return [event for event in table.events if isinstance(event, kind)]


def state(table):
    return told(table, events.Changed)[-1].state


async def hears(table, code):
    before = len(table.events)
    while not (found := [each for each in table.events[before:] if getattr(each, "code", None) == code]):
        await trio.sleep(0.01)
    return found[0].message


async def sit_down(table):
    pages = await table.page(table.links.own), await (await table.page(table.links.guests)).sit("Bob")
    table.start()
    return pages


async def play_rounds(pages, rounds):
    for _ in range(rounds):
        await together(*(page.play_round for page in pages))
        await together(*(partial(page.press, "Go on") for page in pages))
    return [await page.hand() for page in pages]


@pytest.fixture(autouse=True)
def _no_pauses(monkeypatch):
    from p2pdomino.faces.web import doorway, session

    quick = session.TAPPED._replace(beat=0)
    monkeypatch.setattr(session.PageSession.__init__, "__defaults__", (lambda sign: None, quick))
    monkeypatch.setattr(doorway, "_AFTER_THE_TERMINAL", quick)


@pytest.fixture
def full_disk(monkeypatch):
    """While it holds anything, no record in the data folder can grow."""
    save, is_full = record_file.RecordWriter.save, []

    def or_fail(writer, **options):
        if is_full and writer.path.is_relative_to(home()):
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        save(writer, **options)

    monkeypatch.setattr(record_file.RecordWriter, "save", or_fail)
    return is_full


@pytest.mark.parametrize("remedy", ["room is made", "elsewhere"])
async def test_a_match_that_cannot_be_saved_is_not_adjourned_until_it_is(full_disk, remedy, tmp_path):
    async with served(GAME) as table:
        await play_rounds(pages := await sit_down(table), 1)
        full_disk.append(True)
        hands = await play_rounds(pages, 2)
        table.adjourn()
        assert "(No space left on device). If this computer stops now, play from round 2 on is lost" in (
            await hears(table, "unsaved")
        )
        await pages[0].open_sheet("menu")
        assert "Try saving again" in pages[0].buttons and "same hand" not in pages[0].text
        await pages[1].send("save", folder=str(tmp_path))
        table.save(tmp_path / "no such folder")
        assert "either" in await hears(table, "disk_failed")
        assert not (tmp_path / "p2pdomino").exists()
        if remedy == "elsewhere":
            table.save(f' "{tmp_path}" ')
            await hears(table, "saved")
        else:
            full_disk.clear()
        table.adjourn()
        assert "same hand" in await hears(table, "adjourned")
    async with resumed() as table:
        assert await (await table.page(table.links.guests, token=pages[1].frame["token"])).hand() == hands[1]
        assert len(state(table).outcomes) == 3
    if remedy == "elsewhere":
        assert f'resume "{table.record}"' in str(parting_words(table, state(table))[-1])
        stick = (tmp_path / "p2pdomino").rename(tmp_path / "unplugged")
        assert f"saved in {tmp_path / 'p2pdomino'}, which is not there" in real.p2pdomino("resume").stderr
        stick.rename(tmp_path / "p2pdomino")
        (home() / "elsewhere").unlink()
        async with serving(partial(IN_PERSON.resume, table.record)) as table:
            assert table.room.visitors


async def test_leaving_all_the_same_promises_nothing_and_the_next_resume_asks(full_disk):
    async with served(GAME) as table:
        await play_rounds(pages := await sit_down(table), 1)
        full_disk.append(True)
        await play_rounds(pages, 1)
        assert "round 2 on is lost. Leave all the same?" in await pages[0].question_after("Leave the table")
    assert "could not be saved from round 2 on" in str(parting_words(table, state(table))[0])
    full_disk.clear()
    with pytest.raises(RecordDamaged, match="It has 1 whole round"):
        async with resumed():
            pass


def cut_at(data, kind, *, more=0):
    return data[: data.rindex(b"\xa4type" + bytes([0xA0 + len(kind)]) + kind) - 5 + more]


def flipped(data, at):
    return data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :]


@pytest.mark.parametrize(
    ("damage", "rounds"),
    [
        (lambda data: cut_at(data, b"round_over"), 1),
        (lambda data: cut_at(data, b"round_over", more=30), 1),
        (lambda data: cut_at(data, b"shuffle"), 2),
        (lambda data: flipped(data, data.rindex(b"\xa5moved") + 20), 1),
        (lambda data: flipped(data, data.rindex(b"\xa5moved") - 8), 1),
        (lambda data: flipped(data, len(data) - 1), 2),
        (lambda data: flipped(data, 3), 2),
        (lambda data: cut_at(data, b"carry_on"), 0),
    ],
    ids=[
        "cut",
        "cut in an entry",
        "cut between rounds",
        "a move",
        "a length",
        "the end",
        "line 1",
        "entry 1",
    ],
)
async def test_a_lone_damaged_record_is_kept_and_goes_on_from_its_last_whole_round(damage, rounds):
    async with served(GAME) as table:
        await play_rounds(pages := await sit_down(table), 2)
        results = told(table, events.RoundOver)
    whole = table.record.read_bytes()
    table.record.write_bytes(damaged := damage(whole))
    with pytest.raises(RecordDamaged, match=f"is damaged.* has {rounds or 'no'} whole round.*--repair"):
        async with resumed():
            pass
    assert table.record.read_bytes() == damaged

    async with serving(partial(IN_PERSON.resume, repair=True)) as table:
        pages = (
            await table.page(table.links.own),
            await table.page(table.links.guests, token=pages[1].frame["token"]),
        )
        await play_rounds(pages, 1)
        assert [each.totals for each in state(table).outcomes[:rounds]] == [
            each.totals for each in results[:rounds]
        ]
        assert not any(getattr(each, "code", "") == "void" for each in table.events)
        assert table.node.guest.ledger.round.deal.ctx not in whole
    assert table.record.with_suffix(".damaged").read_bytes() == damaged
    shuffles = [frame for frame in record_file.read(table.record).frames if b"shuffle" in frame]
    assert not any(frame[-120:] in whole for frame in shuffles[rounds:])
    assert len(p2pdomino.verify(table.record).rounds) == rounds + 1


async def test_a_record_of_which_nothing_is_left_still_leaves_the_evening():
    async with served(GAME) as table:
        await play_rounds(pages := await sit_down(table), 0)
        record, link = table.record, table.links.guests
    record.write_bytes(b"")
    with pytest.raises(RecordDamaged, match="no whole round"):
        async with resumed():
            pass
    async with serving(partial(IN_PERSON.resume, repair=True)) as table:
        await (await table.page(link, token=pages[1].frame["token"])).at("lobby")
    assert record.with_suffix(".damaged").exists()


def test_a_person_is_asked_whether_to_go_on_from_a_damaged_record():
    real.p2pdomino("play", "block", "--rule", "hand_size=2", "--rule", "rounds=9", input="\n" * 4)
    (record,) = home().glob("records/*.domino")
    record.write_bytes(record.read_bytes()[: record.stat().st_size // 2])
    assert json.loads(real.p2pdomino("matches", "--json").stdout)[0]["damaged"]
    refused = real.p2pdomino("resume", "--jsonl")
    assert (refused.returncode, "is damaged" in refused.stderr) == (2, True)
    with Program("resume", python=BRISK) as terminal:
        terminal.see("Go on from the last whole round|Start the match again")
        terminal.press(ENTER)
        terminal.see(r"Round \d of 9|The next round has begun")
        if "The next round has begun" in terminal.text:  # The last whole round's result came first.
            terminal.press(ENTER)
        terminal.see(r"Round \d of 9")
    assert "went on from a damaged record" in real.p2pdomino("verify", record).stdout


@pytest.mark.parametrize("who", ["ann", "bob"])
def test_a_damaged_record_is_mended_from_another_players_copy(programs, who):
    ann = programs.host("ann", "draw", "--players", 2, "--rule", "rounds=2").play_on()
    bob = programs.join("bob", ann)
    bob.expect("turn")
    ann.send({"type": "adjourn"})
    assert (ann.finish(), bob.finish()) == (0, 0)
    record = programs.record(who)
    record.write_bytes(damaged := flipped(record.read_bytes(), record.stat().st_size - 400))
    again = {name: programs.start(name, "resume").play_on() for name in ("ann", "bob")}
    again[who].expect("notice", code="record_damaged")
    assert [each.finish() for each in again.values()] == [0, 0]
    assert record.with_suffix(".damaged").read_bytes() == damaged
    assert "2 rounds, 0 void" in real.p2pdomino("verify", record).stdout


@pytest.mark.parametrize("trouble", ["emptied", "deleted", "emptied, of version 1"])
async def test_phones_are_served_at_a_new_link_when_their_rooms_file_is_lost(trouble):
    if "version 1" in trouble:
        restore(real.ROOT / "tests/stored/format-2/phones/one-laptop")
    else:
        async with served(GAME) as table:
            await play_rounds(await sit_down(table), 0)
    (file,) = [*home().glob("rooms/*.sqlite"), *home().glob("web/*.json")]
    file.unlink() if trouble == "deleted" else file.write_bytes(b"")
    async with serving(IN_PERSON.resume, asked=False) as table:
        door = await (await table.page(table.links.guests)).until(
            lambda frame: len(frame["door"]["blocks"]) > 2
        )
        assert "I am " in str(door)
        assert any(getattr(each, "code", "") == "room_unreadable" for each in table.events)
    assert bool(list(file.parent.glob("*.unreadable"))) == (trouble != "deleted")


def test_a_data_folder_that_cannot_be_written_is_promised_nothing():
    home().write_text("A file, so that even root cannot make it a folder.")
    said = real.p2pdomino("play", "draw", input="\n").stdout
    assert "could not be saved from round 1 on" in said and "cannot resume" in said
    assert "is in " not in said and "p2pdomino resume" not in said


async def test_a_match_in_a_folder_that_has_become_read_only_resumes_and_says_so(full_disk, monkeypatch):
    async with served(GAME) as table:
        hands = await play_rounds(await sit_down(table), 1)
    full_disk.append(True)
    monkeypatch.setattr(os, "access", lambda path, mode: mode != os.W_OK)
    async with resumed() as table:
        own = await table.page(table.links.own)
        assert await own.hand() == hands[0]
        await own.open_sheet("menu")
        await own.reads("play from round 2 on is lost")
        await own.send("adjourn")
        await own.until(lambda frame: "Not stopped" in frame["prompt"]["sentence"])
        full_disk.clear()
        await own.until(lambda _: "cannot be saved" not in own.text.replace("The record cannot be saved", ""))
