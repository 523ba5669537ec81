"""A review's summary. Each of its moments is a table, which a face draws as it draws any."""

from p2pdomino.client.intents import ShowMoment
from p2pdomino.client.narration.review import WORKING
from p2pdomino.client.view_model import ReviewPage
from p2pdomino.i18n import Text, joined
from p2pdomino.screens import text
from p2pdomino.screens.blocks import Action, Heading, Progress, Screen, paragraphs


def summary(page: ReviewPage) -> Screen:
    if page.progress is not None:
        return Screen(page.title, [Heading(page.title), Progress(WORKING, round(page.progress, 2))])
    numbered = enumerate(page.moments, 1)
    moments = [Action(joined((at, moment.heading), ". "), ShowMoment(at)) for at, moment in numbered]
    return Screen(page.title, [Heading(page.title), *paragraphs(*page.summary), *moments])


def whole(page: ReviewPage) -> list[Text]:
    """For a face that draws no table: each moment follows in words."""
    if page.progress is not None:
        return [WORKING]
    screen = summary(page)
    told = text.read_out(screen)
    for action, moment in zip(screen.controls(), page.moments, strict=True):
        told += [action.label, moment.position, moment.advice]
    return told
