"""The ways to a lesson: their list, and the offer on a first run."""

from p2pdomino.client.intents import Learn
from p2pdomino.client.practice.lessons import FIRST_GAME, contents
from p2pdomino.i18n import phrase
from p2pdomino.screens.blocks import Action, Paragraph, Screen
from p2pdomino.screens.stack import CLOSE


def lessons(_: object) -> Screen:
    listed = [Action(title, Learn(game), note=about) for game, title, about in contents()]
    return Screen(phrase("Learn to play"), listed)


def first_lesson(_: object) -> Screen:
    later, (_, _, about) = phrase("The lessons are always on the start screen."), contents()[0]
    no = Action(phrase("No, I know how to play"), CLOSE, main=True, note=later)
    yes = Action(phrase("Yes, teach me"), Learn(FIRST_GAME), note=about)
    return Screen("p2pdomino", [Paragraph(phrase("New to dominoes?")), no, yes])
