import threading

from p2pdomino import Round, Rules
from p2pdomino.headless.runner import Runner


async def test_a_bot_that_never_answers_is_reported_once_with_where_it_is_stuck(capsys):
    release = threading.Event()

    def ponder(view):
        release.wait()

    view = Round.arranged(Rules.named("classic"), ["6-6 1-0", "2-2"]).view(0)
    runner = Runner("ponder", ponder, seconds=0.5)
    moves = [await runner.choose(view) for _ in range(2)]
    release.set()
    assert list(map(str, moves)) == ["6-6", "6-6"]
    report = capsys.readouterr().err
    assert report.count("gave no move") == 1
    assert "release.wait()" in report
