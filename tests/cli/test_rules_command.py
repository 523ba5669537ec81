from p2pdomino.rules import GAMES
from tests.programs import p2pdomino


def test_with_no_game_it_lists_all_nine():
    assert set(GAMES) <= {line.split()[0] for line in p2pdomino("rules").stdout.splitlines() if line}


def test_a_file_needs_no_game_and_a_flag_wins_over_it(tmp_path):
    (file := tmp_path / "house.toml").write_text('game = "draw"\nreserve = 2\ntarget = 50\n')
    printed = p2pdomino("rules", "--rules", file, "--rule", "target=61").stdout
    assert printed.startswith("Draw, first to 61")
    assert "The last 2 tiles of the boneyard are never drawn. (house rule)" in printed
    assert "reserve = 2  (changed from 0)" in printed
    assert "voluntary_draw = false\n" in printed
