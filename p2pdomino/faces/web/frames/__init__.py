"""A scene as a frame: all that a page draws, in its reader's language. Nothing here waits or remembers."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from p2pdomino.client.narration import web as say
from p2pdomino.client.narration.questions import NO_SEAT
from p2pdomino.client.news import News
from p2pdomino.client.view_model import ViewModel
from p2pdomino.faces.web.frames import cards, play, review, sheets
from p2pdomino.faces.web.frames.blocks import Part, Viewer, buttons
from p2pdomino.faces.web.frames.board import board
from p2pdomino.i18n import Phrase, phrase
from p2pdomino.i18n.translator import Translator


def table_frame(scene: ViewModel, viewer: Viewer) -> Part:
    view = play.view_of(scene)
    return _common(viewer) | {
        "page": scene.page,
        "door": None,
        "head": play.head(scene, viewer),
        "seats": play.seats(scene, viewer),
        "board": view and board(view, scene.perspective, viewer),
        "hand": play.hand(scene, viewer),
        "prompt": play.prompt(scene, viewer),
        "notes": play.notes(scene, viewer),
        "requests": play.requests(scene, viewer),
        "teacher": review.note(scene, viewer),
        "card": cards.card(scene, viewer),
        "aside": cards.aside(scene, viewer),
        "sheet": sheets.sheet(scene, viewer),
    }


class AtTheDoor(NamedTuple):
    remark: Phrase | None = None
    refusal: str = ""
    """The code with which the table said no."""
    claimable: Sequence[str] = ()
    locked: bool = False
    waits: bool = False
    """For the table's answer."""
    has_host: bool = True


def door_frame(at: AtTheDoor, viewer: Viewer) -> Part:
    """Before a visit, or after one."""
    no_seat = at.refusal in NO_SEAT
    label = (
        phrase("Watch, and wait for a seat")
        if no_seat
        else say.WATCH
        if viewer.role == "shared"
        else phrase("Sit down")
    )
    names = at.claimable if viewer.role == "guest" and not at.waits else ()
    door = {
        "password": at.locked,
        "asks": "password" if at.refusal == "password" or viewer.role != "guest" else "name",
        "wait": no_seat,
        "busy": at.waits,
        "remark": viewer.say(
            (
                phrase("Going to the table…")
                if at.has_host
                else phrase("The host is not back yet. You come in as soon as the table goes on.")
            )
            if at.waits
            else at.remark
        ),
        "label": viewer.say(label),
        "blocks": [
            *viewer.texts(phrase("Were you playing? Ask for your seat back:") if names else None),
            *buttons({"label": viewer.say(phrase("I am {name}", name=name)), "name": name} for name in names),
            sheets.languages(viewer),
            *viewer.texts(say.TRUST if viewer.role == "guest" else None, tone="dim"),
        ],
    }
    return _common(viewer) | {"page": "door", "door": door, "hand": None, "sheet": None, "turn": None}


def told(news: Iterable[News], viewer: Viewer) -> list[Part]:
    return [{"kind": each.kind, "text": viewer.tell(each.text), "name": each.name} for each in news]


def _common(viewer: Viewer) -> Part:
    return {"role": viewer.role, "words": _words(viewer.translator)}


@cache
def _words(translator: Translator) -> Part:
    return {"language": translator.language.replace("_", "-")} | {
        name: translator.say(text) for name, text in say.LABELS.items()
    }
