"""The browser table: a tap's way to the other phones, their cost to the server, and the first load."""

import json
import re
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import trio
from measuring import cpu_seconds, percentile, scratch_home
from playwright.sync_api import sync_playwright

from p2pdomino.faces.web import site
from tests.faces.web import browsers
from tests.faces.web.pages import Page

TAPS, IDLE_SECONDS, LOADS = 200, 10, 5
# The room for the table on eight different phones.
ROOMS = [(370, 480), (340, 330), (392, 520), (355, 400), (410, 560), (560, 270), (300, 250), (370, 440)]


@contextmanager
def server(*arguments: str) -> Iterator[tuple[int, str]]:
    command = [sys.executable, "-m", "p2pdomino", "host", *arguments, "--port=0", "--web-port=0", "--jsonl"]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as host:
        lines = (json.loads(line) for line in host.stdout)
        url = next(line["url"] for line in lines if line["type"] == "web")
        with subprocess.Popen(["cat"], stdin=host.stdout, stdout=subprocess.DEVNULL):
            try:
                yield host.pid, url
            finally:
                host.kill()


def resident_mib(pid: int) -> float:
    return int(re.findall(r"VmRSS:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[0]) / 1024


async def eight_phones(game: str, pid: int, url: str, *, idle: bool) -> None:
    before, waits, stirred = resident_mib(pid), [], trio.lowlevel.ParkingLot()
    moves_told: Counter[Page] = Counter()

    async def follow(page: Page) -> None:
        while True:
            seen = len(page.received)
            await page.until(lambda _, seen=seen: len(page.received) > seen)
            moves_told[page] += sum(news["kind"] == "move" for news in page.news)
            page.news.clear()
            stirred.unpark_all()

    async def until(wanted) -> None:
        while not wanted():
            await stirred.park()

    async with trio.open_nursery() as nursery:
        pages = [await Page.open(nursery, url, look={"cloth": {"width": w, "height": h}}) for w, h in ROOMS]
        for number, page in enumerate(pages):
            nursery.start_soon(follow, await page.sit(f"Phone {number}"))
        began = cpu_seconds(pid)
        while len(waits) < TAPS:
            await until(lambda: any(page.frame["prompt"]["kind"] for page in pages))
            page = next(page for page in pages if page.frame["prompt"]["kind"])
            if not (turn := page.frame["turn"]):
                await page.send("press")
                await trio.sleep(0.05)
                continue
            prompt, told = page.frame["prompt"], moves_told.copy()
            if picked := next(
                (tile["id"] for tile in page.frame["hand"]["tiles"] if tile["state"] == "picked"), None
            ):
                request = {"type": "lay", "tile": picked, "end": prompt["end"] or "", "turn": turn}
            else:
                request = {"type": "move", "move": prompt["label"].lower(), "id": turn}
            tapped = time.perf_counter()
            await page.send(request.pop("type"), **request)
            await until(lambda told=told: all(moves_told[each] > told[each] for each in pages))
            waits.append(1000 * (time.perf_counter() - tapped))
            await trio.sleep(0.01)
        cpu, added = 1000 * (cpu_seconds(pid) - began) / TAPS, resident_mib(pid) - before
        median, slow = percentile(waits, 0.5), percentile(waits, 0.99)
        print(f"{game}: a tap reaches all eight phones in {median:.1f} ms (p50), {slow:.0f} ms (p99).")
        print(f"  A tap takes {cpu:.1f} ms of the server's CPU, and the phones add {added:.1f} MiB.")
        if idle:
            await trio.sleep(2)
            began = cpu_seconds(pid)
            for _ in range(IDLE_SECONDS // 5):
                for page, (width, height) in zip(pages, ROOMS, strict=True):
                    await page.send("look", cloth={"width": width, "height": height})
                await trio.sleep(5)
            share = (cpu_seconds(pid) - began) / IDLE_SECONDS
            print(f"  Idle, the server and its eight phones use {share:.2%} of a core.")
        nursery.cancel_scope.cancel()


def first_load(url: str) -> None:
    """From the start of navigation, with an empty cache: to the name field, and for a seat, to its tiles."""
    watch = """window.ready = new Promise((done) => new MutationObserver(() => {
      const found = document.querySelector('#hand button') ?? document.querySelector('#name');
      if (found && !found.closest('[hidden]') && document.readyState !== 'loading') {
        requestAnimationFrame(() => setTimeout(() => done(performance.now())));
      }
    }).observe(document, { subtree: true, attributes: true }))"""
    with sync_playwright() as playwright:
        browser, address = browsers.launch(playwright), browsers.on_lan(url)
        stored = None
        for what in ("the name field", "a seat's tiles"):
            times = []
            for load in range(LOADS):
                page = browsers.phone(browser, storage_state=stored).new_page()
                page.add_init_script(watch)
                page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
                page.goto(address)
                times.append(page.evaluate("window.ready"))
                if load == LOADS - 1 and not stored:
                    page.fill("#name", "Bob")
                    page.keyboard.press("Enter")
                    page.wait_for_selector("#hand button")
                    stored = page.context.storage_state()
                page.context.close()
            print(f"To {what}, with the CPU slowed four times: {percentile(times, 0.5):.0f} ms (median).")


def main() -> None:
    with scratch_home():
        print(f"The page is {sum(map(len, site.files().values())) / 1000:.0f} kB, uncompressed.")
        for game in ("mexican-train", "spinner"):
            with server(game, "--no-seat", "--players=8") as (pid, url):
                trio.run(lambda: eight_phones(game, pid, url, idle=game == "spinner"))  # noqa: B023
        if not browsers.installed():
            sys.exit(browsers.NO_BROWSER)
        with server("spinner", "--players=2") as (_, url):
            first_load(url)


if __name__ == "__main__":
    main()
