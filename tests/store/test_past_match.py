import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from p2pdomino import BadInput, CheckFailed, Match, Record, verify
from p2pdomino.cli.commands.records import replay
from p2pdomino.node.json_events import line_of
from p2pdomino.store.record_file import FIRST_LINE
from p2pdomino.testing import Table

STORED = Path(__file__).parents[1] / "stored"
RECORDS = sorted((STORED / "format-1").glob("*.domino"))
ARENA = STORED / "format-1" / "arena-rounds.json"


@pytest.mark.parametrize("path", [*RECORDS, ARENA], ids=lambda path: path.stem)
def test_playing_a_records_rounds_again_gives_its_totals(path):
    record = Record.load(str(path))
    match = Match(record.rules, len(record.names))
    for played in record.rounds:
        game = played.deal()
        for move in played.moves:
            game.play(move)
        match.add(game.result)
        assert (game.result, match.totals) == (played.result, played.totals)
        assert played.deal().view(None).history == ()
    assert (record.totals, record.winners) == (match.totals, match.winners)
    assert record.finished == ("unfinished" not in path.stem)
    assert record.signed == (path != ARENA)


def test_a_record_that_verify_refuses_cannot_be_loaded(tmp_path):
    whole = (STORED / "format-1" / "commit-reveal-finished.domino").read_bytes()
    for data in (whole[:-1] + bytes([whole[-1] ^ 1]), whole + b"\x01"):
        (tmp_path / "edited").write_bytes(data)
        for read in (Record.load, verify):
            with pytest.raises(CheckFailed):
                read(tmp_path / "edited")
    with pytest.raises(BadInput, match="Cannot read"):
        Record.load(tmp_path / "missing")


@pytest.mark.parametrize(
    "change", [{"rounds": [["6-6", "6-6"]]}, {"rounds": [[]]}, {"game": "chess"}, {"names": []}, {"seed": []}]
)
def test_an_arenas_rounds_that_cannot_be_played_are_refused(tmp_path, change):
    (tmp_path / "edited.json").write_text(json.dumps(json.loads(ARENA.read_text()) | change, indent=2))
    with pytest.raises(BadInput, match="cannot be played again"):
        Record.load(tmp_path / "edited.json")


def test_replay_prints_the_lines_that_the_table_gave(tmp_path):
    table = Table(Record.load(ARENA).rules)
    table.chat(0, "good luck")
    table.play_out()
    (tmp_path / "match").write_bytes(FIRST_LINE + b"".join(table._ledger.chain.frames))
    printed = CliRunner().invoke(replay, [str(tmp_path / "match"), "--jsonl"], catch_exceptions=False).stdout
    started, *rest = map(json.loads, printed.splitlines())
    live = [json.loads(json.dumps(line)) for line in map(line_of, table.events(1)) if line]
    assert (started["type"], started["seat"], started["names"]) == ("started", None, ["Ann", "Bob"])
    assert rest == [line for line in live if line["type"] not in ("joined", "started", "turn")]
