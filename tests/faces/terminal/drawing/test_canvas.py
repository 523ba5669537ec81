import pytest
from wcwidth import wcswidth

from p2pdomino.faces.terminal.drawing.canvas import _ONE_CELL_EACH, Canvas, shorten, width_of, wrap
from p2pdomino.faces.tty import Terminal


def written(text, width=12, x=0, **terminal):
    canvas = Canvas(width, 1, Terminal(**terminal))
    canvas.put(x, 0, text)
    return canvas


def test_control_and_direction_characters_never_reach_a_cell():
    assert written("a\x1b[2J\r\n\x07\u202e\x9bb").lines() == ["a[2Jb       "]


@pytest.mark.parametrize("name", ["Zoe\u0308", "李小龍", "مريم", "🙂🙂"])
def test_any_script_lines_up(name):
    (line,) = written(name).lines()
    assert line.startswith(name)
    assert width_of(line) == 12


def test_half_a_wide_character_is_not_drawn_at_either_edge():
    canvas = written("李小龍", width=4, x=-1)
    assert canvas.lines() == [" 小 "]
    assert canvas.spilled == ["李小龍"]


def test_an_ascii_locale_keeps_the_letter_and_drops_the_accent():
    assert written("Zoë ►李", ascii=True, encoding="ascii").lines() == ["Zoe >?      "]


def test_ascii_drawing_leaves_names_alone_where_the_locale_has_them():
    assert written("Zoë ►", ascii=True).lines() == ["Zoë >       "]


def test_shortened_names_can_still_be_told_apart():
    assert shorten("Bartholomew 2", 8, 2) == "Barth… 2"


def test_wrapping_breaks_at_spaces_and_cuts_only_what_has_none():
    assert wrap("one two 三三三三三", 7) == ["one two", "三三三", "三三"]
    assert wrap("one two three", 7, most=1) == ["one tw…"]


@pytest.mark.parametrize(("name", "cells"), [("किताब", 5), ("👨\u200d👩\u200d👧", 2), ("❤️", 2), ("🇳🇱", 2)])
def test_a_width_is_that_of_the_whole_string(name, cells):
    assert width_of(name) == cells
    assert written(name + "|").rows[0][cells][0] == "|"
    assert shorten(name * 3, cells + 1) == name + "…"


def test_the_quick_way_to_a_width_agrees_with_wcwidth():
    narrow = [each for each in map(chr, range(0x3000)) if _ONE_CELL_EACH.fullmatch(each)]
    assert "●" in narrow and {wcswidth(each) for each in narrow} == {1}
