from p2pdomino.rules import GAMES
from tests.programs import p2pdomino


def test_with_no_game_it_lists_them_all():
    assert set(GAMES) <= {line.split()[0] for line in p2pdomino("rules").stdout.splitlines() if line}


def test_a_file_needs_no_game_and_a_flag_wins_over_it(tmp_path):
    (file := tmp_path / "house.toml").write_text('game = "draw"\nreserve = 2\ntarget = 50\n')
    printed = p2pdomino("rules", "--rules", file, "--rule", "target=61").stdout
    assert printed.startswith("Draw, first to 61")
    assert "The last 2 tiles of the boneyard are never drawn. (house rule)" in printed
    assert "reserve = 2  (changed from 0)" in printed
    assert "voluntary_draw = false\n" in printed


def test_the_games_are_grouped_and_those_for_so_many_players_are_marked():
    lines = p2pdomino("rules", "--players", 8).stdout.splitlines()
    assert (lines[0], lines[1].split()[0]) == ("From the box", "classic")
    marked = [line.split()[1] for line in lines if line.startswith("* ")]
    assert marked == ["spinner", "chicken-foot", "mexican-train", "marks"]


def test_every_other_value_of_a_house_rule_has_its_text():
    printed = " ".join(p2pdomino("rules", "mexican-train").stdout.split())
    assert "first_turn = chain. On your first turn, lay as many tiles as you like" in printed
