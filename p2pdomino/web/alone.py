"""A table whose only face is the browser. The terminal just says where it is."""

import subprocess
import sys

import trio

from p2pdomino.errors import ungrouped
from p2pdomino.net.leaving import GOODBYES, Opening
from p2pdomino.web import WebWish, with_phones
from p2pdomino.words import Reader
from p2pdomino.words import web as say
from p2pdomino.words.parting import what_was_lost


def run(opening: Opening, wish: WebWish, reader: Reader) -> None:
    with ungrouped():
        trio.run(_serve, with_phones(opening, wish), reader)


def open_in_browser(url: str) -> None:
    """From a process of its own, since a browser may write on the terminal, or not return until it closes."""
    quiet = subprocess.DEVNULL
    command = [sys.executable, "-m", "webbrowser", "-t", url]
    subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True)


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
        try:
            async for _ in connection:
                pass
        finally:
            if lost := what_was_lost(connection):
                print(reader.say(lost))
    whole.cancel()
