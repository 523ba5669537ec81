import pytest

from p2pdomino.rules import Rules
from tests.rules.setups import arranged, ends, hand_sizes, legal, play, scripted

OPENED = "9-9 9-1@a 9-2@b 9-3@c 9-4@d"


def test_it_has_the_double_nine_set_and_hands_of_seven_or_six_for_eight():
    assert len(Rules.named("chicken-foot").tiles) == 55
    assert hand_sizes("chicken-foot") == {2: 7, 3: 7, 4: 7, 5: 7, 6: 7, 7: 7, 8: 6}


def test_only_the_rounds_double_opens_and_it_is_searched_for():
    game = arranged("chicken-foot", "9-9", "7-7", boneyard="1-0 8-8", number=2, moves="draw pass draw")
    assert (game.turn, legal(game)) == (1, {"8-8"})


def test_the_opening_double_waits_for_four_tiles():
    assert ends(scripted("chicken-foot", "9-9 9-1@a 9-2@b 9-3@c", "0-0", "1-1")) == "d=9"
    assert ends(scripted("chicken-foot", OPENED, "0-0", "1-1")) == "a=1 b=2 c=3 d=4"


def test_a_table_may_make_it_wait_for_six():
    assert ends(scripted("chicken-foot", f"{OPENED} 9-5@e", "0-0", "1-1", opening_arms=6)) == "f=9"
    game = scripted("chicken-foot", f"{OPENED} 9-5@e 9-6@f", "0-0", "1-1", opening_arms=6)
    assert ends(game) == "a=1 b=2 c=3 d=4 e=5 f=6"


def test_a_later_double_waits_for_three():
    game = scripted("chicken-foot", f"{OPENED} 2-2@b 2-5@b 2-6@e 2-7@f", "0-0", "1-1")
    assert ends(game) == "a=1 b=5 c=3 d=4 e=6 f=7"


def test_a_double_that_nothing_fits_closes_its_end():
    blanks = "1-0@a 0-2@a 2-3@a 3-0@a 0-4@a 4-5@a 5-0@a 0-6@a 6-7@a 7-0@a 0-8@a 8-9@a 9-0@a"
    assert ends(scripted("chicken-foot", f"{OPENED} {blanks} 0-0@a", "2-2", "1-1")) == "b=2 c=3 d=4"


def test_a_table_may_draw_until_a_tile_fits():
    game = scripted("chicken-foot", "9-9", "0-0", "1-1", boneyard="2-2", draw="until_playable")
    assert legal(play(game, "draw")) == {"draw"}


@pytest.mark.parametrize(
    ("house", "scores"),
    [
        ({}, (0, 53, 10)),
        ({"double_blank": 7}, (0, 10, 10)),
        ({"double_blank": 0, "double_penalty": 20}, (0, 3, 20)),
    ],
)
def test_the_double_blank_costs_fifty_or_what_the_table_says(house, scores):
    assert arranged("chicken-foot", "9-9", "0-0 2-1", "5-5", moves="9-9", **house).scores == scores
