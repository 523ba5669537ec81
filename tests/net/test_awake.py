from contextlib import contextmanager

import trio
import wakepy

from p2pdomino.net.connector import connect, host
from tests.faces.web.pages import served


async def test_a_machine_stays_awake_while_people_need_it(monkeypatch):
    @contextmanager
    def running(on_fail):
        asked.append("awake")
        yield
        asked.append("may sleep")

    asked = []
    monkeypatch.setattr(wakepy.keep, "running", running)
    async with host(port=0, keep=False) as scripts, connect(scripts.address, keep=False), served() as table:
        await (await table.page(table.links.own)).at("lobby")
        assert asked == []
        bob = await (await table.page(table.links.guests)).sit("Bob")
        await bob.socket.aclose()
        await (await table.page(table.links.own)).reads("gone")
        while not asked:
            await trio.sleep(0.01)
        assert asked == ["awake"]
    with trio.fail_after(60):
        while asked != ["awake", "may sleep"]:
            await trio.sleep(0.01)
