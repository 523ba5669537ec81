import copy
import pickle

import pytest

from p2pdomino.errors import BadInput
from p2pdomino.rules import DRAW, PASS, WILD, IllegalMove, Move, Tile
from tests.rules.setups import arranged, ends, refusal, scripted


def test_a_tile_prints_its_larger_half_first_and_a_wild_last():
    assert [str(tile) for tile in (Tile(3, 6), Tile(WILD, 7), Tile(WILD, WILD))] == ["6-3", "7-*", "*-*"]
    assert f"{Tile(3, 6):>4}{WILD:>2}{WILD}" == " 6-3 **"


def test_a_wild_half_weighs_nothing():
    assert [Tile.parse(text).weight for text in ("7-*", "*-*", "12-11")] == [7, 0, 23]


@pytest.mark.parametrize(
    "thing", [Tile(6, 3), Tile(7, WILD), WILD, Move(WILD, 7, "b"), Move(3, 6), DRAW, PASS]
)
def test_tiles_and_moves_stay_the_same_objects_through_pickle_and_copy(thing):
    assert pickle.loads(pickle.dumps(thing)) is thing
    assert copy.deepcopy(thing) is thing


def test_tiles_and_moves_cannot_be_changed():
    for thing, name in ((Tile(6, 3), "high"), (DRAW, "tile")):
        with pytest.raises(AttributeError):
            setattr(thing, name, 1)


@pytest.mark.parametrize("text", ["13-1", "12-*", "6", "6-3-1", "", "six", None])
def test_what_is_not_a_tile_is_refused(text):
    with pytest.raises(BadInput):
        Tile.parse(text)


@pytest.mark.parametrize("text", ["3-5@R", "*-7@b", "7-*@b", "*-*", "12-10@t7", "0-0@m", "draw", "pass"])
def test_the_notation_round_trips(text):
    assert str(Move.parse(text)) == text


@pytest.mark.parametrize("text", ["3-5@", "3-5@zz", "03-5@R", "13-5", "5 3", "", 53])
def test_move_parse_takes_only_the_notation(text):
    with pytest.raises(IllegalMove):
        Move.parse(text)


def test_an_opening_tile_shows_its_larger_half_on_the_left_however_it_is_typed():
    assert ends(arranged("classic", "6-3 0-0", "1-1", moves="3-6")) == "L=6 R=3"


FORMS = "3-5@R;3-5@r;5-3;3-5;5|3;[5|3];[ 5 | 3 ];5:3;5 3;53;35;5/3;5,3;5\u20133;5-3 on 3;53 on 3;5 3 on 3"
MORE_FORMS = "5-3 right;5-3 RIGHT;5-3 r;53r;5-3 on the right;[5|3] On R; 5-3 \r\n;3-5 @ R"


@pytest.mark.parametrize("text", [*FORMS.split(";"), *MORE_FORMS.split(";"), Tile(5, 3), Move(3, 5, "R")])
def test_a_move_may_be_typed_in_many_ways(text):
    assert scripted("classic", "6-3", "0-0", "5-3").play(text) is Move(3, 5, "R")


@pytest.mark.parametrize("text", ["s-3 on 5", "3w b", "W|3@B", "3 * on 5", "[3|S] on b", "*3@b"])
def test_s_and_w_stand_for_a_wild(text):
    assert str(scripted("spinner", "9-9 9-7@a 9-5@b", "0-0", "3-*").play(text)) == "*-3@b"


@pytest.mark.parametrize(
    ("text", "end"), [("12 10 mine", "t0"), ("10-12 T0", "t0"), ("12:10 on mexican", "m")]
)
def test_trains_go_by_name_or_by_word(text, end):
    assert arranged("mexican-train", "12-10", "1-1").play(text).end == end


@pytest.mark.parametrize("text", ["DRAW", " Draw\n", "d"])
def test_draw_may_be_in_any_case(text):
    assert scripted("classic", "6-3", "0-0", "5-3").play(text) is DRAW


def test_no_end_is_asked_for_when_two_ends_are_equal_and_either_is_kept():
    game = scripted("classic", "6-6", "0-0", "6-1 1-1")
    assert [str(game.copy().play(text)) for text in ("6-1", "6-1 on 6", "6-1@R")] == [
        "6-1@L",
        "6-1@L",
        "6-1@R",
    ]


def test_where_the_end_matters_the_error_lists_the_choices():
    error = refusal(scripted("all-fives", "6-3 3-5@R", "6-5", "1-1"), "6-5")
    assert (error.code, str(error)) == (
        "ambiguous",
        "6-5 can be laid in more than one way. Choose 6-5@L or 5-6@R.",
    )


def test_a_wild_tile_on_its_own_number_goes_the_way_that_it_is_typed():
    game = scripted("spinner", "9-9 9-7@a 9-5@b", "0-0", "7-*")
    assert refusal(game, "7-*").code == "ambiguous"
    assert [str(game.copy().play(text)) for text in ("7w on 7", "w7 on 7")] == ["7-*@a", "*-7@a"]


@pytest.mark.parametrize(
    ("text", "code", "message"),
    [
        ("2-2", "no_fit", "2-2 fits no open end: you need a 3 or a 6."),
        ("5-3 left", "no_fit", "5-3 does not fit L, which shows 6. Try 3-5@R."),
        ("5-3@R", "no_fit", "5-3 does not go there that way round. Try 3-5@R."),
        ("5-3 on 5", "no_end", "No open end shows 5. Try 3-5@R."),
        ("3-5@U", "no_end", "'u' is not an open end. Try 3-5@R."),
        ("6-1", "not_held", "You do not hold 6-1."),
        ("6-3", "not_held", "6-3 is already on the table."),
        ("9-3", "not_held", "This game's set has no 9-3."),
        ("13-3", "unreadable", "No set has the tile 13-3."),
        ("hello", "unreadable", "'hello' is not a move. Try 5-3, 5-3 on 3, draw or pass."),
        ("pass", "must_play", "You cannot pass yet: lay 5-3, or draw."),
    ],
)
def test_a_refusal_says_why_in_players_words(text, code, message):
    error = refusal(scripted("classic", "6-3", "0-0", "5-3 2-2"), text)
    assert (error.code, str(error)) == (code, message)


def test_no_move_is_taken_once_the_round_is_over():
    assert refusal(arranged("classic", "6-6", "0-0", moves="6-6"), "pass").code == "round_over"


HOSTILE = [
    "x" * 10_000, "9" * 10_000 + "-3", "5-3 on " + "9" * 5_000,
    "5-3" + " " * 10_000 + "x", "\x1b[2J\a\r", "5-3@\x1b[31m",
    "\u202e5-3", "\u0665-\u0663", "\u00b2-\u00b3", "5-3 on \u00b2", "\ud800", "5-3\0",
    "{0} %s", "", "5-3@", "530",
    None, 53, 10**5_000, b"5-3", ["5-3"], {"5-3": 1},
]  # fmt: skip


@pytest.mark.parametrize("text", HOSTILE, ids=range(len(HOSTILE)))
def test_hostile_text_gets_a_short_and_inert_refusal(text):
    game = scripted("classic", "6-3", "0-0", "5-3")
    error = refusal(game, text)
    assert error.code == "unreadable"
    assert str(error).isprintable()
    assert len(str(error)) < 120


def test_a_refusal_survives_pickling():
    error = pickle.loads(pickle.dumps(IllegalMove("no_fit", "It does not fit.")))
    assert (error.code, str(error)) == ("no_fit", "It does not fit.")


@pytest.mark.parametrize("typed", ["6x5", "6X5", "5 x 6", "6\u00d75", "6\u04455"])
def test_a_tile_may_be_written_with_a_cross(typed):
    assert Tile.parse(typed) is Tile(6, 5)
