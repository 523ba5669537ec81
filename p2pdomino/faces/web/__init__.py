"""The browser: phones, a television, and this computer's own page.

Behind each page stands a `PageSession`. The page draws frames and sends requests; it holds no rule, score or
sentence. Nothing heavy is imported, and nothing listens, unless asked.
"""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from p2pdomino.net.browser_links import Links
    from p2pdomino.net.connection import Connection
    from p2pdomino.net.factory import ConnectionFactory


class WebOptions(NamedTuple):
    asked: bool = False
    port: int | None = None
    before: "Links | None" = None
    """Of this program's last table. A room that has no link takes that one, so the phones follow."""


NOT_ASKED = WebOptions()


def with_phones(factory: "ConnectionFactory", options: WebOptions = NOT_ASKED) -> "ConnectionFactory":
    """`factory`, serving browsers if that is asked for, or was when this seat was last taken."""

    @asynccontextmanager
    async def served() -> AsyncIterator["Connection"]:
        async with factory() as connection:
            had_phones = connection.room.link or connection.node.has_lost_its_phones
            if connection.links or not (options.asked or options.port is not None or had_phones):
                yield connection
                return
            from p2pdomino.faces.web.phones import serving

            async with serving(connection, options.port, options.before):
                yield connection

    return served
