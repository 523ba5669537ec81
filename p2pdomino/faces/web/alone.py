"""A table whose only face is the browser. The terminal just says where it is."""

import subprocess
import sys

import trio

from p2pdomino.client.narration import web as say
from p2pdomino.client.narration.parting import what_was_lost
from p2pdomino.errors import ungrouped
from p2pdomino.faces.web import WebOptions, with_phones
from p2pdomino.i18n import phrase
from p2pdomino.i18n.translator import Translator
from p2pdomino.net.signals import GOODBYES, ConnectionFactory


def run(opening: ConnectionFactory, wish: WebOptions, translator: Translator) -> None:
    with ungrouped():
        trio.run(_serve, with_phones(opening, wish), translator)


def open_in_browser(url: str) -> None:
    """From a process of its own, since a browser may write on the terminal, or not return until it closes."""
    quiet = subprocess.DEVNULL
    command = [sys.executable, "-m", "webbrowser", "-t", url]
    subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True)


async def _serve(opening: ConnectionFactory, translator: Translator) -> None:
    with trio.open_signal_receiver(*GOODBYES) as signals:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(_sit, opening, translator, nursery.cancel_scope)
            await anext(signals)
            nursery.cancel_scope.cancel()


async def _sit(opening: ConnectionFactory, translator: Translator, whole: trio.CancelScope) -> None:
    async with opening() as connection:
        assert connection.links and connection.links.own
        url = connection.links.own
        print(
            translator.say(say.OWN_LINK.format(url=url)),
            translator.say(phrase("Keep this running while you play. Ctrl-C stops it.")),
            sep="\n",
            flush=True,
        )
        if sys.stdout.isatty():
            open_in_browser(url)
        try:
            async for _ in connection:
                pass
        finally:
            if lost := what_was_lost(connection):
                print(translator.say(lost))
    whole.cancel()
