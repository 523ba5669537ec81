"""The score pad's file: the first format, and what goes wrong with it."""

import errno
from pathlib import Path

import pytest

from p2pdomino.store import pad_file
from p2pdomino.store.home import home
from p2pdomino.store.pad_file import ChangedElsewhere, PadFile

STORED = (Path(__file__).parent / "score-pad-1" / "score-pad.json").read_bytes()


def opened(data=STORED):
    home().mkdir(parents=True, exist_ok=True)
    (home() / "score-pad.json").write_bytes(data)
    return PadFile()


def test_a_pad_of_the_first_format_goes_on_and_can_be_undone():
    pad = opened().pad
    assert (pad.rules.game, pad.names) == ("dominican", ("Ann", "Bo", "Cy", "Zoë"))
    # 29 in the hands and a capicúa, against a pass; a block of 19; a typed score; and a pass in play.
    assert [line.scores[:2] for line in pad.lines] == [(59, 30), (0, 19), (0, 12)]
    assert pad.totals == (89, 61, 89, 61)
    assert pad.undone().undone().totals == (59, 60, 59, 60)


@pytest.mark.parametrize(
    "data",
    [
        b"",
        STORED[:200],
        STORED.replace(b'"format":1', b'"format":2'),
        STORED.replace(b'"out":3', b'"out":9'),
        STORED.replace(b'"closed_by":2', b'"closed_by":null'),
        STORED.replace(b'"Cy",', b""),
    ],
    ids=["empty", "cut", "newer", "no such seat", "a fact short", "a name short"],
)
def test_a_damaged_pad_is_named_and_kept(data):
    for name in ("score-pad.1.unreadable", "score-pad.2.unreadable"):
        file = opened(data)
        assert (file.pad, (home() / name).read_bytes()) == (None, data)
        assert name in str(file.damage)


def test_two_windows_do_not_write_over_each_other():
    one, other = opened(), PadFile()
    one.keep(one.pad.scored(1, 30))
    with pytest.raises(ChangedElsewhere):
        other.keep(other.pad.scored(0, 30))
    assert other.pad.totals == PadFile().pad.totals == (89, 91, 89, 91)


def test_a_full_disk_is_told_and_the_next_entry_stores_everything(monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    file = opened()
    with monkeypatch.context() as patch:
        patch.setattr(pad_file, "write_private", full)
        assert "No space left" in str(file.keep(file.pad.scored(1, 30)))
    assert file.keep(file.pad.scored(0, 30)) is None
    assert PadFile().pad.totals == (119, 91, 119, 91)
