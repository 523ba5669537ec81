"""What frames are made of. page/frame.d.ts describes the same shapes, for the page."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import msgspec

from p2pdomino.client.acts import Act
from p2pdomino.client.narration.table import promise, teams_at
from p2pdomino.client.narration.web import TRUST
from p2pdomino.faces.web import qr
from p2pdomino.faces.web.requests import Look, Role
from p2pdomino.i18n import Text
from p2pdomino.i18n.translator import Translator
from p2pdomino.net.browser_links import Links
from p2pdomino.node.table_state import TableState
from p2pdomino.rules import Tile

Part = dict[str, Any]


class Viewer(NamedTuple):
    """Whom a frame is for. Its methods make blocks in their language."""

    translator: Translator
    role: Role
    look: Look
    links: Links
    now: float
    is_new: bool = False
    moving_link: str | None = None
    """While its sheet is open."""

    def say(self, text: Text | None) -> str:
        return self.translator.say(text) if text else ""

    def tell(self, news: Text) -> str:
        """The sealed deal's promise is not one that a served phone can be given."""
        return self.say(TRUST if self.role == "guest" and news == promise(sealed=True) else news)

    def label(self, text: Text) -> str:
        """Words that a key bar has in lower case, for a button."""
        said = self.say(text)
        return said[:1].upper() + said[1:]

    def texts(self, *texts: Text | None, tone: str = "") -> list[Part]:
        return [{"kind": "text", "text": self.say(text), "tone": tone} for text in texts if text]

    def heading(self, text: Text) -> Part:
        return {"kind": "heading", "text": self.say(text)}

    def act(self, label: Text, request: msgspec.Struct, sure: Text | None = None) -> Part:
        return {"label": self.label(label), "send": msgspec.to_builtins(request), "sure": self.say(sure)}

    def offer(self, act: Act) -> Part:
        return self.act(act.label, act.intent, act.sure) | {"note": self.say(act.note)}

    def opener(self, label: Text, sheet: str) -> Part:
        return {"label": self.label(label), "sheet": sheet}

    def choice(self, label: Text, options: Iterable[tuple[Part, bool]], about: Text | None = None) -> Part:
        """Each option is an act, and whether it is in force."""
        offered = [act | {"chosen": chosen} for act, chosen in options]
        return {"kind": "choice", "label": self.say(label), "about": self.say(about), "options": offered}

    def grid(self, head: Sequence[Text | int], rows: Iterable[Sequence[Text | int]]) -> Part:
        cells = [[str(c) if isinstance(c, int) else self.say(c) for c in row] for row in (head, *rows)]
        return {"kind": "grid", "head": cells[0], "rows": cells[1:]}

    def code(self, url: str, caption: Text) -> Part:
        return {"kind": "code", "url": url, "rows": qr.modules(url), "text": self.say(caption)}


def buttons(acts: Iterable[Part]) -> list[Part]:
    offered = list(acts)
    return [{"kind": "acts", "acts": offered}] if offered else []


def halves(tile: Tile) -> list[int]:
    """A wild half is -1."""
    return [int(tile.high), int(tile.low)]


def colour(scene: TableState, seat: int) -> int:
    """Partners share one."""
    return next((at for at, team in enumerate(teams_at(scene)) if seat in team and len(team) > 1), seat)
