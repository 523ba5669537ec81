"""A review on the full screen: the summary's picture, and the keys. Its moments are drawn as any table is."""

from p2pdomino.client import intents
from p2pdomino.client.narration import review as say
from p2pdomino.client.view_model import ReviewPage, ViewModel
from p2pdomino.faces.terminal.drawing.canvas import Canvas
from p2pdomino.faces.terminal.drawing.chrome import BACK, LEAVE, KeyHint, draw_keys, draw_title, enter_key
from p2pdomino.faces.terminal.drawing.table import Pick, draw_table
from p2pdomino.i18n import phrase

REVIEW = KeyHint("r", say.REVIEW, "r")
TAKE_BACK = KeyHint(phrase("Backspace", context="the key"), say.TAKE_BACK[0], "backspace")
PLAY_ON = KeyHint("p", say.PLAY_ON, "p")
_BROWSE = KeyHint("←→", phrase("moments", context="key"), "right")
_WIDEST = 76


def draw_review(canvas: Canvas, scene: ViewModel, page: ReviewPage, now: float) -> None:
    if page.at and scene.table.view:
        body = canvas.part(0, 0, canvas.width, canvas.height - 2)
        draw_table(body, scene, scene.table.view, Pick(scene.picked, scene.sentence or "", scene.tone), now)
        canvas.put(1, body.height, canvas.fit(page.moments[page.at - 1], canvas.width - 2), "accent")
    else:
        _draw_summary(canvas.part(0, 0, canvas.width, canvas.height - 1), scene, page)
    main = [enter_key(scene.main.label)] if scene.main else []
    draw_keys(canvas, [*main, *[PLAY_ON] * bool(page.at), *[_BROWSE] * bool(page.moments), BACK, LEAVE])


def _draw_summary(canvas: Canvas, scene: ViewModel, page: ReviewPage) -> None:
    draw_title(canvas, page.title, scene.table.rules.title_phrase)
    width = min(_WIDEST, canvas.width - 4)
    sheet = canvas.part((canvas.width - width) // 2, 2, width, canvas.height - 2)
    if page.progress is not None:
        done, middle = round(width * page.progress), sheet.height // 2
        sheet.centre(middle - 2, say.WORKING)
        sheet.spans(0, middle, [("█" * done, "accent"), ("·" * (width - done), "dim")])
        return
    y = 0
    for line in page.summary:
        y = sheet.paragraph(0, y, line)
    for number, heading in enumerate(page.moments, 1):
        top, y = y + (number == 1), sheet.paragraph(3, y + (number == 1), heading)
        sheet.put(0, top, str(number), "accent")
        sheet.button(0, top, width, y - top, str(number))
    sheet.paragraph(0, y + 1, scene.sentence or "", scene.tone or "accent")


def intent_of(key: str, page: ReviewPage) -> intents.Intent:
    steps = {"right": 1, "down": 1, "left": -1, "up": -1, "backspace": -1}
    if key in steps:
        return intents.ShowMoment(page.at + steps[key])
    if key in ("escape", "q", "Q"):
        return intents.StopStudying()
    if key in ("p", "P"):
        return intents.PlayOn()
    if key in tuple("0123456789"):
        return intents.ShowMoment(int(key))
    return intents.DoMain() if key in ("enter", " ") else intents.Dismiss()
