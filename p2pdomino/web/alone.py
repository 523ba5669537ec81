"""A table whose only face is the browser. The terminal just says where it is."""

import sys

import trio

from p2pdomino.net.leaving import GOODBYES, Opening
from p2pdomino.web import open_in_browser
from p2pdomino.words import Reader
from p2pdomino.words import web as say


def run(opening: Opening, reader: Reader) -> None:
    try:
        trio.run(_serve, opening, reader)
    except BaseExceptionGroup as group:
        raise group.exceptions[0] from None


async def _serve(opening: Opening, reader: Reader) -> None:
    with trio.open_signal_receiver(*GOODBYES) as signals:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(_sit, opening, reader, nursery.cancel_scope)
            await anext(signals)
            nursery.cancel_scope.cancel()


async def _sit(opening: Opening, reader: Reader, whole: trio.CancelScope) -> None:
    async with opening() as connection:
        assert connection._links and connection._links.own
        url = connection._links.own
        print(reader.say(say.OWN_LINK(url=url)), reader.say(say.UNTIL_INTERRUPTED), sep="\n", flush=True)
        if sys.stdout.isatty():
            open_in_browser(url)
        async for _ in connection:
            pass
    whole.cancel()
