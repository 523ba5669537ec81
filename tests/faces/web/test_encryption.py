"""What somebody gets who records a page's link, with the QR code in hand, and sends it again."""

import base64
import json
import re
import socket
import threading
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect
from websockets.exceptions import ConnectionClosed
from websockets.frames import Frame, Opcode
from websockets.streams import StreamReader
from websockets.sync.client import connect

from p2pdomino.faces.web import limits, site
from tests.faces.web.pages import served
from tests.faces.web.phones import hand, has_turn, press, serve

NAME, PASSWORD, CHAT = "Wilhelmina", "open-sesame-42", "mind the double six"


@contextmanager
def listener_between(url):
    """The same link through a relay on loopback, and for each connection, the bytes up and down."""
    port, recorded = urlsplit(url).port, []

    def copy(source, sink, heard):
        with suppress(OSError):
            while data := source.recv(65536):
                heard += data
                sink.sendall(data)
            sink.shutdown(socket.SHUT_WR)

    def relay():
        with suppress(OSError):
            while True:
                page, server = door.accept()[0], socket.create_connection(("127.0.0.1", port))
                recorded.append((bytearray(), bytearray()))
                for way in (page, server, recorded[-1][0]), (server, page, recorded[-1][1]):
                    threading.Thread(target=copy, args=way, daemon=True).start()

    with socket.create_server(("127.0.0.1", 0)) as door:
        threading.Thread(target=relay, daemon=True).start()
        yield url.replace(f":{port}/", f":{door.getsockname()[1]}/"), recorded


def messages_in(stream, *, masked):
    """What a page sends is masked, which hides nothing from a listener who takes the mask off."""
    translator, found = StreamReader(), []
    translator.feed_data(stream.partition(b"\r\n\r\n")[2])
    with suppress(ValueError):
        while True:
            try:
                next(Frame.parse(translator.read_exact, mask=masked))
                break
            except StopIteration as parsed:
                if parsed.value.opcode in (Opcode.TEXT, Opcode.BINARY):
                    found.append(bytes(parsed.value.data))
    return found


def test_a_listener_learns_nothing_of_a_match_and_cannot_take_the_seat(programs, phones):
    host = serve(programs, "block", "--rule", "rounds=1", "--rule", "hand_size=3", "--password", PASSWORD)
    with listener_between(host.web["url"]) as (url, recorded):
        page = phones(url)
        page.get_by_label("Your name").fill(NAME)
        page.get_by_label("Password").fill(PASSWORD)
        page.keyboard.press("Enter")
        tiles, token = hand(page), page.evaluate("history.state.token")
        page.reload()
        assert hand(page) == tiles
        page.get_by_label("Chat and news").tap()
        page.get_by_label("Say something").fill(CHAT)
        page.keyboard.press("Enter")
        host.expect("chat", text=CHAT)
        page.keyboard.press("Escape")

        for up in [up for up, _ in recorded if b"websocket" in up]:
            assert sent_again(host.web["url"], messages_in(up, masked=True)) == []
        expect(page.locator("#trouble")).to_be_hidden()
        assert len(host.of("chat")) == 1

        host.play_on()
        while has_turn(page):
            press(page)
        assert host.finish() == 0

    sockets = [(up, down) for up, down in recorded if b"websocket" in up]
    streams = [messages_in(stream, masked=way == 0) for both in sockets for way, stream in enumerate(both)]
    assert len(sockets) >= 2 and sum(map(len, streams)) > 20
    assert {len(box) % 1024 for _, *boxes in streams for box in boxes} == {16}
    in_sockets = b"".join(b"".join(stream) for stream in streams)
    everything = in_sockets + b"".join(up + down for up, down in recorded)
    for secret in (NAME, PASSWORD, CHAT, token):
        spellings = (secret.encode(), secret.encode().hex().encode(), base64.b64encode(secret.encode())[:-4])
        assert not any(spelling in everything for spelling in spellings), secret
    # A tile's three characters can turn up by chance, but hardly with their quotation marks.
    assert not re.search(rb'"\d-\d"|"halves"|\[\d,\d\]', in_sockets)


def sent_again(url, messages):
    """What the server answers besides its key."""
    answers, origin = [], f"http://{urlsplit(url).netloc}"
    with connect(url.replace("http", "ws", 1), origin=origin, proxy=None) as link, suppress(ConnectionClosed):
        for message in messages:
            link.send(message)
        answers.extend(link)
    return answers[1:]


@pytest.mark.parametrize("trick", ["again", "changed", "reflected", "plain"])
async def test_a_message_that_is_not_the_pages_next_closes_its_socket_and_does_nothing(trick):
    async with served() as table:
        bob = await (await table.page(table.links.guests)).sit("Bob")
        chat = json.dumps({"type": "chat", "text": CHAT})
        await bob.socket.send(first := bob.sealed(chat.encode()))
        await bob.until(lambda _: any(each["text"] == CHAT for each in bob.news))
        await bob.send("open", name="menu")
        reflected, second = await bob.socket.recv(), bob.sealed(chat.encode())
        changed = second[:-1] + bytes([second[-1] ^ 1])
        await bob.socket.send(
            {"again": first, "changed": changed, "reflected": reflected, "plain": chat}[trick]
        )
        assert await bob.closed() == 1008
        await (await table.page(table.links.guests, token=bob.frame["token"])).at("lobby")
        assert sum(getattr(event, "text", None) == CHAT for event in table.events) == 1


@pytest.mark.parametrize("opening", [bytes(32), b"short", json.dumps({"type": "hello", "version": "x"})])
async def test_a_page_that_opens_with_no_usable_key_is_told_to_reload(opening):
    async with served() as table:
        link = await table.socket(table.links.guests)
        await link.send(opening)
        await link.wait_closed()
        assert link.close_code == 4000


async def test_a_link_that_moves_a_seat_works_once_and_not_for_ever(monkeypatch):
    async def moving_link(page):
        await page.open_sheet("move")
        return page.frame["sheet"]["blocks"][-1]["text"]

    async with served(password="sesame") as table:
        bob = await (await table.page(table.links.guests)).sit("Bob", password="sesame")
        link = await moving_link(bob)
        assert bob.frame["token"] not in link
        assert (await (await table.page(link.replace("#", "/tv#"))).at("door"))["hand"] is None
        moved = await table.page(link)
        assert (await moved.at("lobby"))["token"] == bob.frame["token"]
        assert "gives no seat" in (await (await table.page(link)).turned_away())["remark"]
        monkeypatch.setattr(limits, "MOVE_SECONDS", 0)
        assert "gives no seat" in (await (await table.page(await moving_link(moved))).turned_away())["remark"]


def test_the_package_carries_the_library_with_its_licence():
    built = site.resources.files("p2pdomino.faces.web") / "built"
    assert b"secretbox" in site.files()["main.js"]
    assert "public domain" in (built / "tweetnacl.LICENSE").read_text()
