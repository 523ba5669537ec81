"""The list of matches, which only skims the records."""

import os

from p2pdomino.store.home import home
from p2pdomino.store.matches import my_matches
from p2pdomino.store.record_file import FIRST_LINE
from p2pdomino.testing import Table


def test_broken_framing_is_marked_in_any_record_and_a_changed_byte_in_the_newest():
    table = Table("classic", hands=["6-6", "6-1 2-2"])
    table.play_out()
    frames = table._host.record
    whole = FIRST_LINE + b"".join(frames)
    records = {
        "changed": whole.replace(b"6-6", b"6-5", 1),
        **{f"copy {n}": whole for n in range(60)},
        "another name": whole.replace(b"Bob", b"Rob", 1),
        "another total": whole[:-100] + whole[-100:].replace(b"totals\x92\x01", b"totals\x92\x09"),
        "a byte lost": FIRST_LINE + b"".join([*frames[:3], frames[3][:-1], *frames[4:]]),
        "bytes added": whole + b"\0\0",
        "torn": whole[:-10],
    }
    (folder := home() / "records").mkdir(parents=True)
    for age, (name, data) in enumerate(records.items()):
        (path := folder / f"{name}.domino").write_bytes(data)
        os.utime(path, (10**9 - age, 10**9 - age))

    listed = {match.path.stem: match for match in my_matches()}
    assert list(listed) == list(records)
    assert [name for name, match in listed.items() if match.damage] == [
        "changed",
        "another name",
        "another total",
        "a byte lost",
        "bytes added",
    ]
    assert (listed["copy 59"].names, listed["copy 59"].totals) == (("Ann", "Bob"), (1, 0))
    assert (listed["copy 59"].finished, listed["torn"].finished, listed["torn"].totals) == (
        True,
        False,
        (1, 0),
    )
