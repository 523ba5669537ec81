"""`verify` notices an edited record, says where, and blames a player only for what that player signed."""

import re
from functools import cache

import pytest
from msgspec.structs import replace

from p2pdomino.fair.keys import Key
from p2pdomino.node.record.chain import Chain, Damaged
from p2pdomino.node.record.ledger import Ledger
from p2pdomino.rules import Rules
from p2pdomino.store.record_file import FIRST_LINE, parse
from p2pdomino.wire import commands, entries
from p2pdomino.wire.frames import HEADER
from tests.node.cheats import Company, entries_in, signed_anew, verify
from tests.simulation.recall import curve_work_recalled

both = pytest.mark.parametrize("sealed", [False, True])


@cache
def played(sealed=False, hand_size=3):
    """A whole match's frames, and its host's key."""
    table = Company(Rules.named("block", rounds=1, hand_size=hand_size), ("Ann", "Bob"), sealed=sealed)
    table.do("Bob", commands.Say("Good luck"))
    table.play_round()
    return tuple(table["Bob"].record), table["Ann"].node.identity.key


def damage_in(record):
    """The entry and the byte that `verify` points at."""
    code, report = verify(record)
    found = re.fullmatch(r"The check failed\. Entry (\d+), at byte (\d+) .*edited or damaged\.\n", report)
    assert code == 1 and found, report
    return int(found[1]), int(found[2])


@both
def test_an_untouched_record_verifies(sealed):
    code, report = verify(played(sealed)[0])
    assert code == 0
    assert "Signed to the end of round 1 by Ann and Bob." in report


@curve_work_recalled()
@pytest.mark.slow
def test_an_edit_of_any_byte_of_an_entry_is_noticed_and_its_entry_is_named():
    frames, _ = played()
    start = 0
    for number, frame in enumerate(frames):
        for at in range(HEADER, len(frame)):
            edited = bytearray(frame)
            edited[at] ^= 1 << (start + at) % 8
            record = [*frames[:number], bytes(edited), *frames[number + 1 :]]
            with pytest.raises(Damaged, match=f"^Entry {number}, at byte {start} "):
                Ledger.read(parse(FIRST_LINE + b"".join(record)).frames)
        start += len(frame)


def test_an_edit_of_a_length_is_noticed_and_its_entry_is_named():
    frames, _ = played()
    for number, frame in enumerate(frames):
        for bit in (0, 7, 8, 15, 16, 31):
            length = (len(frame) - HEADER ^ 1 << bit).to_bytes(HEADER)
            record = [*frames[:number], length + frame[HEADER:], *frames[number + 1 :]]
            assert damage_in(record)[0] == number, f"bit {bit}"


def test_an_edit_of_the_first_line_is_noticed():
    for at in range(len(FIRST_LINE)):
        line = bytearray(FIRST_LINE)
        line[at] ^= 4
        code, report = verify(bytes(line) + b"".join(played()[0]))
        assert code == 2
        assert "first line" in report or "newer record format" in report


def test_an_edit_of_any_entry_of_a_sealed_record_is_damage_and_not_cheating():
    frames, _ = played(sealed=True)
    for number, frame in enumerate(frames):
        middle = (len(frame) - 64) // 2
        edited = frame[:middle] + bytes([frame[middle] ^ 1]) + frame[middle + 1 :]
        assert damage_in([*frames[:number], edited, *frames[number + 1 :]])[0] == number


def test_a_deleted_entry_is_noticed_where_it_was():
    frames, _ = played()
    for number in range(len(frames) - 1):
        assert damage_in(frames[:number] + frames[number + 1 :])[0] == number


def test_an_inserted_entry_is_noticed_where_it_is():
    frames, _ = played()
    for number in range(1, len(frames) + 1):
        assert damage_in((*frames[:number], frames[number - 1], *frames[number:]))[0] == number
        *_, foreign = signed_anew([entries.Said("Eve", "Hello")], Key(bytes(32)), frames[:number])
        assert damage_in((*frames[:number], foreign, *frames[number:]))[0] == number


def test_two_entries_that_changed_places_are_noticed_at_the_first():
    frames, _ = played()
    for n in range(len(frames) - 1):
        assert damage_in((*frames[:n], frames[n + 1], frames[n], *frames[n + 2 :]))[0] == n


def test_bytes_after_the_end_are_noticed():
    frames, _ = played()
    assert damage_in((*frames, b"\0"))[0] == len(frames)


def test_a_record_that_is_cut_short_is_not_called_finished():
    frames, _ = played()
    code, report = verify(frames[:-1])
    assert code == 0
    assert "stops before the end" in report


def retold(story, key):
    """All that a host can mend after an edit: its own signatures, and the shuffle's `ctx`."""
    ledger = Ledger(Chain().seal(story[0], key))
    shuffle = ledger.next_shuffle(ledger.chain.head)
    return signed_anew([shuffle if isinstance(entry, entries.Shuffle) else entry for entry in story], key)


@both
@pytest.mark.parametrize("edit", ["name", "rule", "chat", "added chat", "dropped chat", "host's key"])
def test_a_record_that_its_host_signed_anew_fails_on_a_players_signature(sealed, edit):
    frames, key = played(sealed)
    story = entries_in(frames)
    assert retold(story, key) == list(frames)
    match_entry, said = story[0], next(n for n, entry in enumerate(story) if isinstance(entry, entries.Said))
    match edit:
        case "name":
            story[0] = replace(
                match_entry, seats=(match_entry.seats[0], replace(match_entry.seats[1], name="Rob"))
            )
        case "rule":
            story[0] = replace(match_entry, terms=replace(match_entry.terms, turn_seconds=1.0))
        case "chat":
            story[said] = replace(story[said], text="I give up")
        case "added chat":
            story.insert(said, entries.Said("Wes", "Hello"))
        case "dropped chat":
            del story[said]
        case _:
            key = Key(bytes(32))
            story[0] = replace(match_entry, host=key.public)
    code, report = verify(retold(story, key))
    assert code == 1
    assert re.search(r"host\)? forged entry \d+: (Ann|Bob|Rob) did not sign it", report), report
