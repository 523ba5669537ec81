"""A served table in this process, and pages that speak its socket with no browser."""

import json
from contextlib import asynccontextmanager
from functools import partial
from urllib.parse import urlsplit

import trio
from websockets.trio.client import connect

from p2pdomino.net.opening import IN_PERSON
from p2pdomino.web import WebWish, site, with_phones
from tests.programs import PATIENCE


@asynccontextmanager
async def served(rules="classic", **terms):
    async def read(table):
        async for event in table:
            table.events.append(event)

    opening = partial(IN_PERSON.host, rules, name="Ann", port=0, **terms)
    with trio.fail_after(PATIENCE):
        async with with_phones(opening, WebWish(True, 0))() as table, trio.open_nursery() as nursery:
            table.events, table.page, table.links = [], partial(Page.open, nursery), table._links
            nursery.start_soon(read, table)
            yield table
            nursery.cancel_scope.cancel()


class Page:
    def __init__(self, socket):
        self.socket, self.frame, self.news, self.received = socket, {}, [], []

    @classmethod
    async def open(cls, nursery, url, version=None, **hello):
        async def hold(task_status):
            origin = f"http://{urlsplit(url).netloc}"
            async with connect(url.replace("http", "ws", 1), origin=origin, proxy=None) as socket:
                task_status.started(socket)
                await socket.wait_closed()

        page = cls(await nursery.start(hold))
        await page.send("hello", version=version or site.version(), **hello)
        return page

    async def send(self, kind, **fields):
        await self.socket.send(json.dumps({"type": kind, **fields}))

    async def until(self, wanted):
        while not (self.frame and wanted(self.frame)):
            self.received.append(await self.socket.recv())
            self.frame |= json.loads(self.received[-1])
            self.news += self.frame.pop("news", [])
        return self.frame

    async def at(self, page):
        return await self.until(lambda frame: frame["page"] == page)

    async def sit(self, name, **fields):
        await self.send("sit", name=name, **fields)
        await self.until(lambda frame: frame["page"] != "door")
        return self

    async def turned_away(self):
        return (await self.until(lambda f: f["door"] and f["door"]["remark"] and not f["door"]["busy"]))[
            "door"
        ]

    async def closed(self):
        await self.socket.wait_closed()
        return self.socket.close_code

    def block(self, kind, part="card"):
        return next(block for block in self.frame[part] if block["kind"] == kind)


async def fetch(table, request):
    """The raw answer to raw bytes."""
    answer = b""
    async with await trio.open_tcp_stream("127.0.0.1", table.links.port) as stream:
        try:
            await stream.send_all(request.encode())
            async for data in stream:
                answer += data
        except trio.BrokenResourceError:
            pass
    return answer.decode()
