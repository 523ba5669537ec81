import json
import sys
from contextlib import closing

import pytest

from p2pdomino import BadInput, Round, Rules
from p2pdomino.contest.user_bots.program import OutsideProgram
from p2pdomino.events import RoundOver


def program(code):
    return closing(OutsideProgram("it", [sys.executable, "-S", "-c", f"import sys\n{code}"]))


@pytest.fixture
def view():
    game = Round.arranged(Rules.named("block"), ["6-6 1-0", "6-1 2-2"])
    game.play("6-6")
    return game.view(1)


def test_a_program_reads_the_round_and_its_history(view, tmp_path):
    answer = '{"type":"move","id":1,"move":"6-1@L"}'
    with program(
        f"print({answer!r}, flush=True); open({str(tmp_path / 'in')!r}, 'w').write(sys.stdin.read())"
    ) as bot:
        bot.round_started(view)
        assert bot(view) == "6-1@L"
        bot.round_over(RoundOver(1, (1,), False, (0, 1), (0, 1), ((), ()), ()))
    started, turn, over = map(json.loads, (tmp_path / "in").read_text().splitlines())
    assert (started["type"], started["game"], over["type"]) == ("round_started", "block", "round_over")
    assert (turn["type"], turn["id"], turn["legal"]) == ("turn", 1, ["6-1@L"])
    assert turn["view"]["history"] == [{"seat": 0, "move": "6-6"}]


def test_an_answer_may_have_a_byte_order_mark_blank_lines_and_no_id(view):
    data = b'\xef\xbb\xbf\r\n{"move": "6-1", "type": "move", "note": 1}\r\n'
    with program(f"sys.stdout.buffer.write({data!r})") as bot:
        assert bot(view) == "6-1"


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("sys.exit(7)", "exit code 7"),
        ("print('hello \\x1b[2J')", "wrote 'hello ?[2J', which is not a line such as"),
        ("sys.stdout.buffer.write(b'\\xff\\n')", "which is not a line such as"),
        ("""print('{"type":"chat","text":"hi"}')""", "which is not a line such as"),
        (
            """print('{"type":"move","id":9,"move":"6-1"}')""",
            "answered turn 9 when it was asked about turn 1",
        ),
        ("print('x' * 70_000)", "more than 65536 bytes"),
    ],
)
def test_a_program_that_crashes_or_talks_nonsense_is_told_so(view, code, cause):
    with program(code) as bot, pytest.raises(BadInput) as failure:
        bot(view)
    assert cause in str(failure.value)


def test_a_program_that_is_not_there_is_refused():
    with pytest.raises(BadInput, match="cannot be started"):
        OutsideProgram("it", ["./no-such-program"])
