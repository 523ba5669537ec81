"""A screen that is written once is drawn by every face."""

import json

import pytest

from p2pdomino.faces.terminal.pages.screen import ScreenPage
from p2pdomino.faces.web.frames.blocks import Painter
from p2pdomino.i18n.translator import ENGLISH
from p2pdomino.screens import blocks, text
from p2pdomino.screens.stack import Stack
from tests.faces.terminal.states import drawn

NASTY = "<b>{0}"
SHOWN = [
    blocks.Paragraph(NASTY),
    blocks.Heading(NASTY),
    blocks.Progress(NASTY, 0.5),
    blocks.Grid(["", "Won"], [(NASTY, [3])]),
    blocks.People([blocks.SeatRow(0, NASTY, "", "", 0)]),
    blocks.Hands([blocks.Side(NASTY, "A", 0, [], 0, 0, False, NASTY)]),
    blocks.Chat([("Ann", NASTY)]),
]


@pytest.mark.parametrize("block", SHOWN, ids=lambda block: type(block).__name__)
def test_a_block_has_its_text_as_it_is_in_every_face(block):
    screen = blocks.Screen("Title", [block])
    assert NASTY in "\n".join(drawn(ScreenPage(Stack(lambda _: screen))).lines())
    assert NASTY in " ".join(map(ENGLISH.say, text.read_out(screen)))
    assert NASTY in json.dumps(Painter(ENGLISH).blocks(screen.in_order(), "card"))


def test_a_page_cannot_press_a_control_of_the_same_label_on_another_screen():
    leave, paint = blocks.Action("Leave", "leave"), Painter(ENGLISH)
    first, second = (paint.blocks([leave], place)[0]["acts"][0]["send"] for place in ("menu", "question"))
    assert first != second
