"""The links for browsers, and their QR code."""

from p2pdomino.client.narration import web as say
from p2pdomino.client.view_model import ViewModel
from p2pdomino.faces.terminal.drawing.canvas import Canvas
from p2pdomino.faces.terminal.drawing.chrome import BACK, KeyHint, draw_title
from p2pdomino.faces.web import qr
from p2pdomino.faces.web.alone import open_in_browser
from p2pdomino.i18n import Phrase, Text, phrase
from p2pdomino.net.browser_links import Links
from p2pdomino.node.phrases import NEW_LINK

KEY = "@"
PHONES = KeyHint(KEY, phrase("phones", context="key"), KEY)
SHOWS_CODE = phrase("{key} shows a code for phones to scan. They can also open:")
_SCAN_AGAIN = phrase("The link has changed: phones must scan again.")
_BESIDE = 42
"""The columns that a lobby needs beside the code."""


def _rows(canvas: Canvas, links: Links) -> list[list[tuple[str, str]]]:
    if not canvas.terminal.ascii:
        return [[(line, "code")] for line in qr.in_half_blocks(links.guests)]
    return [
        [("  ", "code-dark" if dark == "1" else "code") for dark in row] for row in qr.modules(links.guests)
    ]


def draw_code(canvas: Canvas, links: Links, spare: int = _BESIDE) -> Canvas:
    """At the right, if it fits whole with `spare` columns beside it. Returns the room that is left."""
    rows = _rows(canvas, links)
    left = canvas.width - sum(len(text) for text, _ in rows[0])
    if left < spare or len(rows) > canvas.height:
        return canvas
    for y, row in enumerate(rows):
        x = left
        for text, style in row:
            x = canvas.put(x, y, text, style)
    return canvas.part(0, 0, left, canvas.height)


def scan_again(visit: ViewModel) -> Phrase | None:
    """Other news soon pushes the notice out of sight."""
    return _SCAN_AGAIN if any(said.text.template == NEW_LINK.template for said in visit.talk) else None


def draw_invitation(canvas: Canvas, visit: ViewModel, *, with_code: bool) -> int:
    """Returns the rows that it took."""
    links = visit.links
    assert links
    asked = phrase("Phones scan the code, or open:") if with_code else SHOWS_CODE.format(key=KEY)
    lines = [(line, "") for line in canvas.wrap(asked, canvas.width - 2, 2)] + [(links.guests, "accent")]
    lines += [
        (canvas.say(phrase("Terminals: {command}", command=each)), "dim") for each in visit.invitations[:1]
    ]
    warning = scan_again(visit) or phrase("No phone yet? Press {key} for what to try.", key=KEY)
    lines += [(line, "warn") for line in canvas.wrap(None if links.came else warning, canvas.width - 2, 2)]
    felt = canvas.part(0, 0, canvas.width, len(lines), "felt")
    for y, line in enumerate(lines):
        felt.spans(1, y, [line])
    return len(lines)


class PhonesPage:
    def __init__(self, links: Links) -> None:
        self._links = links

    def draw(self, canvas: Canvas) -> list[KeyHint]:
        links = self._links
        draw_title(canvas, phrase("Phones and television"), "")
        body = canvas.part(0, 1, canvas.width, canvas.height - 1)
        words = draw_code(body, links, spare=0)
        lines: list[tuple[Text, str]] = [
            (say.SCAN if words is not body else phrase("Make the window larger to see the code."), "bold"),
            *((line, "accent") for line in say.invitation(links)[:2]),
            (say.advice(links), ""),
        ]
        y = 0
        for text, style in lines if words.width > 10 else ():
            y = words.paragraph(1, y, text, style) + (words.height > 20)
        # It is too long to stand beside the code, and a link that is broken cannot be opened.
        below = max(y, len(_rows(body, links)) if words is not body else 0)
        if links.own:
            body.paragraph(1, below, say.OWN_LINK.format(url=links.own), "accent")
        own = [KeyHint("o", phrase("play in the browser", context="key"), "o")] * bool(links.own)
        return [
            *own,
            *[KeyHint("a", phrase("another address", context="key"), "a")] * (len(links.hosts) > 1),
            BACK,
        ]

    def press(self, key: str) -> bool:
        """Whether the page stays open."""
        if key == "a":
            self._links.next_host()
        elif key == "o" and self._links.own:
            open_in_browser(self._links.own)
        return key not in (KEY, "escape", "enter", "q")
