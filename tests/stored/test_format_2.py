"""Records that users stored with format 2. Every later version must pass these, on the same files."""

from pathlib import Path

import pytest

from p2pdomino import Record
from p2pdomino.store.record_file import RecordWriter, read
from tests.programs import p2pdomino

STORED = Path(__file__).parent / "format-2"


def test_a_record_with_a_latecomer_and_an_early_end_verifies():
    # Cy went out against 5-4, 0-0 and 4-4. Then Dee won a block with 6 pips against 29.
    verdict = p2pdomino("verify", STORED / "latecomer-ended-early.domino").stdout
    assert "Round 1: Ann 0, Bob 0, Cy 17, Pip 0.\nRound 2: Ann 0, Bob 0, Cy 0, Dee 23." in verdict
    assert "ended the match early (Ann 0, Bob 0, Cy 17, Dee 23)" in verdict


def test_a_record_of_a_later_game_loads():
    record = Record.load(STORED / "bergen.domino")
    assert (record.rules.game, record.totals) == ("bergen", (8, 2))


@pytest.mark.parametrize("name", ["latecomer-ended-early", "bergen"])
def test_a_released_copy_says_that_it_needs_an_update(released, name):
    verdict = p2pdomino("verify", STORED / f"{name}.domino", cwd=released)
    assert (verdict.returncode, "update p2pdomino" in verdict.stderr) == (2, True)


def test_a_record_stays_format_1_until_an_entry_needs_more(tmp_path):
    stored = STORED / "latecomer-ended-early.domino"
    writer, lines = RecordWriter(tmp_path / "again.domino"), []
    for n, frame in enumerate(frames := read(stored).frames):
        writer.put(n, [frame])
        writer.save(to_disk=False)
        lines.append(writer.path.read_bytes()[:18])
    writer.close()
    seated = next(n for n, frame in enumerate(frames) if b"\xa6seated" in frame)
    assert lines == [b"p2pdomino record 1"] * seated + [b"p2pdomino record 2"] * (len(frames) - seated)
    assert writer.path.read_bytes() == stored.read_bytes()
