import subprocess
import sys
import threading

import pytest

import p2pdomino
from p2pdomino import BadInput, events
from p2pdomino.node.seat_secrets import SeatSecrets
from p2pdomino.store.seats import FORMAT, Saved, SeatFile, saved_seats
from tests.net.test_connection import until
from tests.programs import PATIENCE

SAVED = Saved(FORMAT, SeatSecrets(bytes(32), "Ann"), None, None, None)
HOLD = """
import sys, pathlib
from p2pdomino.store.seats import SeatFile
print(SeatFile(pathlib.Path(sys.argv[1])).hold(), flush=True)
sys.stdin.read()
"""


@pytest.fixture
def seat():
    seat = SeatFile()
    seat.save(SAVED)
    seat.close()
    yield seat
    seat.close()


@pytest.mark.parametrize(
    ("sound", "spoilt"),
    [
        (b"Ann", b"\xff\xfe"),
        (b"}", b""),
        (b'"format":1', b'"format":99'),
        (b'"record":null', b'"record":"AA=="'),
        (b'"port"', b'"x":' + b"[" * 100_000),
    ],
    ids=["not UTF-8", "cut off", "newer", "a path with NUL", "nested"],
)
async def test_an_unreadable_seat_is_ignored_with_a_warning_and_left_alone(seat, sound, spoilt):
    seat.path.write_bytes(damaged := seat.path.read_bytes().replace(sound, spoilt))
    assert saved_seats() == []
    with pytest.raises(BadInput, match=f"no unfinished match.*{seat.path.name} is damaged"):
        async with p2pdomino.resume():
            pass
    async with p2pdomino.host(port=0, keep=False) as table, p2pdomino.connect(table.address) as guest:
        warning = await until(guest, events.Notice, lambda notice: notice.code == "seat_unreadable")
    assert seat.path.name in warning.message
    assert seat.path.read_bytes() == damaged


def test_a_seat_is_saved_while_somebody_has_a_look_at_it(seat):
    with seat.path.open("rb") as looking:
        threading.Timer(0.02, looking.close).start()
        seat.save(moved := Saved(FORMAT, SAVED.secrets, None, 4000, None))
    assert seat.load() == moved


def test_one_process_at_a_time_has_a_seat(seat):
    holder = [sys.executable, "-c", HOLD, seat.path]
    with subprocess.Popen(holder, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as other:
        assert other.stdout.readline().strip() == b"True"
        assert not seat.is_free()
    assert seat.take()
    second = subprocess.run(holder, input=b"", capture_output=True, timeout=PATIENCE, check=True)
    assert second.stdout.strip() == b"False"
