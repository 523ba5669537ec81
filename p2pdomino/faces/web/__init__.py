"""The browser table: one more face on a visit, for phones and a television.

Behind each page stand a visitor of this program's node, and their visit. The page draws frames and sends
requests; it holds no rule, score or sentence. Nothing heavy is imported, and nothing listens, unless asked.
"""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from p2pdomino.net.connection import Connection
    from p2pdomino.net.signals import ConnectionFactory


class WebOptions(NamedTuple):
    asked: bool = False
    port: int | None = None
    lesson: str | None = None
    """The game on whose lesson the own page opens."""
    offers_lesson: bool = False


NOT_ASKED = WebOptions()


def with_phones(opening: "ConnectionFactory", wish: WebOptions = NOT_ASKED) -> "ConnectionFactory":
    """`opening`, serving browsers if that is asked for, or was when this seat was last taken."""

    @asynccontextmanager
    async def served() -> AsyncIterator["Connection"]:
        async with opening() as connection:
            had_phones = connection.room.link or connection.node.has_lost_its_phones
            if connection.links or not (wish.asked or wish.port is not None or had_phones):
                yield connection
                return
            from p2pdomino.faces.web.server import serving

            async with serving(connection, wish):
                yield connection

    return served
