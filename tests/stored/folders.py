"""Stored data folders, put where a test can resume them, and the pages of the phones that were there."""

import base64
import json
import os
import shutil
import socket
from contextlib import asynccontextmanager

import trio

from p2pdomino.faces.web import with_phones
from p2pdomino.store.home import home
from tests.faces.web.pages import Page
from tests.programs import PATIENCE


def restore(folder):
    """As the data folder. Only what tied it to its machine is changed: the record's path, and the ports."""
    shutil.copytree(folder, home())
    (record,) = (home() / "records").resolve().iterdir()
    for seat in home().glob("seats/*.json"):
        _edit(seat, record=base64.b64encode(os.fsencode(record)).decode(), port=0)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    for link in home().glob("web/*.json"):
        _edit(link, port=port)
    return port


def _edit(path, **fields):
    path.write_text(json.dumps(json.loads(path.read_bytes()) | fields))


@asynccontextmanager
async def reopened(factory):
    async def read(table):
        async for event in table:
            table.events.append(event)

    with trio.fail_after(PATIENCE):
        async with with_phones(factory)() as table, trio.open_nursery() as nursery:
            table.events = []
            table.page = lambda token: Page.open(nursery, table.links.guests, token=token)
            table.television = lambda token: Page.open(nursery, table.links.shared, token=token)
            nursery.start_soon(read, table)
            yield table
            nursery.cancel_scope.cancel()


async def assert_hands(table, phones):
    for name, phone in phones.items():
        frame = await (await table.page(phone["token"])).until(lambda frame: frame.get("hand"))
        assert sorted(tile["id"] for tile in frame["hand"]["tiles"]) == phone["hand"], name
