"""Plain requests in place of a socket, from pages with no browser."""

import base64
import itertools
import json
from urllib.parse import urlsplit

import pytest
import trio

from p2pdomino.faces.web import limits
from tests.faces.web.pages import fetch, served

NAMES = map("line{}".format, itertools.count())


async def ask(port, path, line, box=b"", source="127.0.0.1"):
    text = base64.b64encode(box).decode()
    head = f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nLine: {line}\r\n"
    async with await trio.open_tcp_stream("127.0.0.1", port, local_address=source) as stream:
        await stream.send_all(f"{head}Box-0: {text[:6000]}\r\nBox-1: {text[6000:]}\r\n\r\n".encode())
        return json.loads(b"".join([data async for data in stream]).partition(b"\r\n\r\n")[2])


class Polled:
    """It reads only when a test does."""

    def __init__(self, url):
        self.address, self.name = (urlsplit(url).port, urlsplit(url).path), next(NAMES)
        self.sent = self.read = 0
        self.close_code = None

    async def send(self, message):
        self.sent += 1
        await ask(*self.address, f"send {self.name} {self.sent - 1}", message)

    async def recv(self):
        while not (news := await ask(*self.address, f"read {self.name} {self.read}")):
            pass
        if isinstance(news[self.name], int):
            self.close_code = news[self.name]
            return None
        self.read += 1
        return base64.b64decode(news[self.name])

    async def wait_closed(self):
        while await self.recv():
            pass


async def polled(_, url):
    return Polled(url)


async def seated(table, name="Bob"):
    return await (await table.page(table.links.guests, dial=polled)).sit(name)


@pytest.fixture(autouse=True)
def _no_fault_is_logged(caplog):
    yield
    assert not [each for each in caplog.get_records("call") if "handler failed" in each.msg]


async def test_a_seat_moves_between_a_line_and_a_socket_and_the_loser_is_told(monkeypatch):
    monkeypatch.setattr(limits, "CLOSING_SECONDS", 0)
    async with served() as table:
        bob = await seated(table)
        table.start()
        hand = await bob.hand()
        again = await table.page(table.links.guests, token=bob.frame["token"])
        assert await again.hand() == hand
        assert await bob.closed() == 4001
        assert (
            await (await table.page(table.links.guests, dial=polled, token=bob.frame["token"])).hand() == hand
        )
        assert await again.closed() == 4001


async def test_a_page_of_another_version_is_told_to_reload():
    async with served() as table:
        assert await (await table.page(table.links.guests, dial=polled, version="older")).closed() == 4000


@pytest.mark.parametrize("says_so", [True, False])
async def test_a_page_that_stops_asking_is_shown_as_gone(monkeypatch, says_so):
    monkeypatch.setattr(limits, "SILENCE_SECONDS", 1000)
    async with served() as table:
        bob, own = await seated(table), await table.page(table.links.own)
        table.start()
        await bob.hand()
        assert (await own.at("playing"))["seats"][1]["note"] != "gone"
        if not says_so:
            monkeypatch.setattr(limits, "PING_SECONDS", 0.1 - limits.SILENCE_SECONDS)
        await ask(*bob.socket.address, f"{'close' if says_so else 'send'} {bob.socket.name} 0")
        await own.until(lambda frame: frame["seats"][1]["note"] == "gone")


async def test_a_repeated_request_does_nothing_twice_and_loses_nothing():
    async with served() as table:
        bob = await seated(table)
        line, box = bob.socket, bob.sealed(b'{"type": "chat", "text": "once"}')
        await line.send(box)
        await ask(*line.address, f"send {line.name} {line.sent - 1}", box)
        first = await ask(*line.address, f"read {line.name} {line.read}")
        assert first and await ask(*line.address, f"read {line.name} {line.read}") == first
        await bob.send("chat", text="last")
        await bob.until(lambda _: any(news["text"] == "last" for news in bob.news))
        assert [news["text"] for news in bob.news if news["kind"] == "chat"] == ["once", "last"]


async def test_a_line_is_unknown_to_another_address():
    async with served() as table:
        line = (bob := await seated(table)).socket
        try:
            await ask(*line.address, f"close {line.name} 0", source="127.0.0.2")
        except OSError:
            pytest.skip("This system has one loopback address.")
        assert await ask(*line.address, f"read {line.name} 0", source="127.0.0.2") == {line.name: 1006}
        await bob.open_sheet("menu")


async def test_the_limits_on_messages_hold():
    async with served() as table:
        bob = await seated(table)
        await bob.socket.send(bob.sealed(b'{"type": "open", "name": "menu"}'.ljust(8192)))
        await bob.until(lambda frame: frame["sheet"])
        await bob.socket.send(bob.sealed(b" " * 8193))
        assert await bob.closed() == 1009
        cy = await seated(table, "Cy")
        await cy.socket.send(b'{"type": "chat", "text": "in the clear"}')
        assert await cy.closed() == 1008


async def test_idle_lines_keep_nobody_out_and_cost_nobody_their_line(monkeypatch):
    monkeypatch.setattr(limits, "CONNECTIONS", 8)
    async with served() as table:
        bob, idle = await seated(table), [Polled(table.links.guests) for _ in range(12)]
        for line in idle:
            await line.send(bytes(range(32)))
        assert (await idle[0].recv(), idle[0].close_code) == (None, 1006)
        await seated(table, "Cy")
        await bob.until(lambda _: len(bob.block("people")["people"]) == 3)


async def test_a_request_is_refused_where_a_socket_would_be_and_if_it_makes_no_sense():
    async with served() as table:
        link = table.links.secret
        for status, path, host, more in (
            (200, link, "192.168.1.5", "Line: read"),
            (404, link[:-1], "192.168.1.5", "Line: read"),
            (403, link, "rebound.example", "Line: read"),
            (403, link, "192.168.1.5", "Line: read\r\nOrigin: http://other.example"),
            (403, link, "192.168.1.5", "Line: read\r\nOrigin: null"),
            *(
                (400, link, "192.168.1.5", f"Line: {line}")
                for line in ("", "send", "send a -1", "read a", "b 1")
            ),
            (400, link, "192.168.1.5", "Line: send a 0\r\nBox-0: é"),
        ):
            answer = await fetch(table, f"GET /{path} HTTP/1.1\r\nHost: {host}\r\n{more}\r\n\r\n")
            assert answer.startswith(f"HTTP/1.1 {status}") and "Access-Control" not in answer, more
