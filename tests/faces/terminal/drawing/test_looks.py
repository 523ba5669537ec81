"""Each person's own way to see tiles."""

import pytest
from prompt_toolkit.styles import Style
from wcwidth import wcswidth

from p2pdomino.client.intents import PickEnd, PickTile
from p2pdomino.faces.terminal.drawing.halves import Look
from p2pdomino.faces.terminal.drawing.palette import palette
from p2pdomino.rules import Rules
from p2pdomino.screens.settings import Display
from p2pdomino.screens.start.home import Home
from p2pdomino.store.home import home
from tests.faces.terminal.drawing.test_table import assert_fits
from tests.faces.terminal.states import Seat, arranged, playing, positions

HALVES = [*map(str, range(13)), "*"]


def under(canvas, key):
    button = [button for button in canvas.buttons if button.key == key][-1]
    return "".join(line[button.x :][: button.width] for line in canvas.lines()[button.y :][: button.height])


@pytest.mark.parametrize("ascii", [False, True])
@pytest.mark.parametrize("pips", ["numerals", "pictures"])
def test_no_two_halves_look_alike_even_without_colour(pips, ascii):
    for columns, height in ((7, 3), (2, 1)):
        drawn = {tuple(Look(pips, ascii).rows(half, columns, height)) for half in HALVES}
        assert len(drawn) == len(HALVES)
        assert {wcswidth(row) for rows in drawn for row in rows} == {columns}


def test_an_open_end_shows_the_picture_of_the_tiles_that_fit_it():
    game = arranged("block", ["5-5 3-3 4-4", "5-3 2-2"], "5-5 5-3@R")
    canvas, three = Seat(playing(game)).canvas(pips="pictures"), Look("pictures").picture("3")
    keys = PickTile("3-3"), PickEnd(name="R"), PickTile("4-4"), PickEnd(name="L")
    assert [three in under(canvas, key) for key in keys] == [True, True, False, False]


@pytest.mark.parametrize(("game", "players"), [("all-fives", 4), ("spinner", 8), ("mexican-train", 8)])
def test_pictures_leave_room_for_every_open_number(game, players):
    for position in positions(Rules.named(game), players, 1):
        if position.turn is not None and len(position.view(0).history) % 9 == 0:
            state = playing(position, position.turn)
            assert_fits(canvas := Seat(state).canvas(pips="pictures"))
            ends = {str(end.shows): end.name for end in state.view.ends}
            shown = "".join(
                under(canvas, each.key) for each in canvas.buttons if isinstance(each.key, PickEnd)
            )
            assert all(Look("pictures").picture(half) in shown for half in ends)


def luminance(colour):
    """As WCAG 2 defines it."""
    shares = (int(colour[at : at + 2], 16) / 255 for at in (0, 2, 4))
    linear = (share / 12.92 if share <= 0.04045 else ((share + 0.055) / 1.055) ** 2.4 for share in shares)
    return sum(weight * each for weight, each in zip((0.2126, 0.7152, 0.0722), linear, strict=True))


@pytest.mark.parametrize("keys", [(), ("escape",), ("a",)])
def test_in_high_contrast_all_text_stands_out_seven_to_one(keys):
    style = Style.from_dict(palette(solid=True, contrast=True))
    canvas = (
        Seat(playing(arranged("block", ["5-5 1-0 3-3 5-4", "5-3 2-2"], "5-5 5-3@R"))).press(*keys).canvas()
    )
    for names in {names for row in canvas.rows for character, names in row if character.strip()}:
        attributes = style.get_attrs_for_style_str(" ".join(f"class:{name}" for name in names.split()))
        dark, light = sorted(map(luminance, (attributes.color, attributes.bgcolor)))
        assert (light + 0.05) / (dark + 0.05) >= 7, names


@pytest.mark.parametrize("damage", [b"", b'{"pips": "stars"}', b'{"sound": fal', b"\xff\0", b"[]"])
def test_the_choices_are_kept_and_a_damaged_file_gives_the_usual_ones(damage):
    Home().apply(chosen := Display(contrast=True, pips="pictures", sound=False))
    assert Home().display == chosen
    (home() / "display.json").write_bytes(damage)
    assert Home().display == Display()
