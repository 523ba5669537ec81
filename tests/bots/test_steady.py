from p2pdomino.bots import named
from tests.bots.positions import after


def steady(game):
    return str(named("steady")(game.view(game.turn)))


def test_it_sheds_the_heavier_tile():
    assert steady(after("block", ["6-6 0-0", "6-1 6-5 3-2"], "6-6")) == "6-5@L"


def test_it_leads_to_its_long_suit():
    assert steady(after("block", ["6-6 0-0", "6-1 6-5 1-2 1-3 1-4"], "6-6")) == "6-1@L"


def test_it_lays_a_double_while_it_can():
    assert steady(after("all-fives", ["6-3 0-0", "3-3 6-5 2-1"], "6-3")) == "3-3@R"


def test_it_takes_points_before_pips():
    assert steady(after("all-fives", ["6-6 0-0", "6-3 6-5 2-1"], "6-6")) == "6-3@L"


def test_it_keeps_a_wild_for_later():
    assert steady(after("spinner", ["9-9 0-0", "9-1 8-* 3-2"], "9-9")) == "9-1@a"


def test_it_closes_both_ends_on_a_number_that_the_next_player_passed_on():
    game = after("block", ["6-6 6-2 6-1 6-5", "2-1 3-2 3-3"], "6-6 pass 6-2@L 2-1@L")
    assert steady(game) == "1-6@L"


def test_it_starts_the_long_run_on_its_own_train():
    game = after("mexican-train", ["12-1 1-2 2-3 3-4 12-11", "0-0"])
    game.play(steady(game))
    game.play("draw")
    game.play(game.legal_moves()[0])
    game.play(steady(game))
    assert {str(move) for seat, move in game.view(0).history if seat == 0} == {"12-11@m", "12-1@t0"}


def test_it_makes_fifteen_in_fives_and_threes():
    assert steady(after("fives-and-threes", ["6-6 0-0", "6-3 6-5 6-0"], "6-6")) == "6-3@L"


def test_it_takes_a_header():
    assert steady(after("bergen", ["6-6 6-2 0-0", "6-1 2-1 5-2 5-5"], "6-6 6-1@L 6-2@R")) in (
        "1-2@L",
        "2-1@R",
    )


def test_it_keeps_a_matador_for_later():
    assert steady(after("matador", ["6-6 2-2", "2-1 4-3 5-5"], "6-6")) == "1-2@L"


def test_it_opens_rather_than_leave_it_to_its_partner():
    assert steady(after("jamaican", ["5-5 5-1", "1-1", "2-2", "3-3"], number=2)) == "5-5"
