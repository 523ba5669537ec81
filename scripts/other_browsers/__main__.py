"""Firefox and WebKit play matches by tap and by drag, and Chromium 83 watches as a television.

All runs in a network namespace of its own, at a private address, as on a LAN. Any script error fails it.
Screenshots go to build/browsers. On Debian it needs:

    apt install firefox-esr webkit2gtk-driver xvfb dbus-x11 iproute2 imagemagick
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, closing
from pathlib import Path
from urllib.parse import urlsplit

from scripts.other_browsers import engines
from scripts.other_browsers.relay import relay
from tests import programs
from tests.faces.web import firefox
from tests.faces.web.phones import serve
from tests.faces.web.thumb import Viewer, until

ADDRESS = "192.168.77.1"
SHOTS = programs.ROOT / "build/browsers"
# Each match's game, and whether its sockets hang.
MATCHES = {
    "line": ("block", False),
    "branches": ("spinner", False),
    "trains": ("mexican-train", False),
    "no-sockets": ("all-fives", True),
}
_TROUBLE = "#trouble:not([hidden])"


def play(name: str, started: programs.Programs, viewers: dict[str, Viewer]) -> None:
    game, hangs = MATCHES[name]
    host = serve(started, game, "--rule", "rounds=2", "--players", 3, starts=False).play_on()
    *phones, television = viewers.values()

    def shoot(moment: str) -> None:
        time.sleep(1)
        for engine, viewer in viewers.items():
            viewer.screenshot(SHOTS / f"{name}-{moment}-{engine}.png")

    with ExitStack() as stack:
        port = urlsplit(host.web["url"]).port
        reached = stack.enter_context(relay(ADDRESS, port, hangs=hangs))
        for viewer in viewers.values():
            viewer.visit(
                host.web["shared" if viewer is television else "url"].replace(f":{port}/", f":{reached}/")
            )
        for phone in phones:
            phone.place("#name")
        shoot("1-door")
        for phone in phones:
            phone.sit(type(phone).__name__)
            phone.laid.clear()
        television.wait_for("#tiles")
        moments = {3: "2-early", 8: "3-later"}
        while playing := [phone for phone in phones if not phone.is_over()]:
            moves = len(host.of("moved"))
            until(lambda: _go_on(playing) or len(host.of("moved")) > moves, "a move")  # noqa: B023
            if moment := moments.pop(len(phones[0].laid), None):
                assert television.has("#tiles .tile")
                shoot(moment)
        until(television.is_over, "the television to show the result")
        shoot("4-over")
        for seat, phone in enumerate(phones, 1):
            phone.assert_played(host, seat)
        for viewer in viewers.values():
            viewer.assert_sound()
    print(
        f"{name}: {game}, with {' and '.join(str(len(phone.laid)) for phone in phones)} tiles laid by hand."
    )


def _go_on(phones: list) -> bool:
    for phone in phones:
        phone.act()
    return any(phone.is_over() for phone in phones)


def come_back(seconds: float, started: programs.Programs, phone: firefox.Firefox) -> None:
    phone.visit((host := serve(started, "block")).web["url"])
    phone.sit("Firefox")
    phone.wait_for("#hand button")
    host.kill()
    phone.wait_for(_TROUBLE)
    time.sleep(seconds)
    started.start("ann", "resume", started.record("ann")).expect("web")
    began = time.monotonic()
    until(lambda: not phone.has(_TROUBLE), "the page to come back")
    print(f"After {seconds:.0f} s without its server, Firefox was back in {time.monotonic() - began:.1f} s.")


def enter_namespace() -> None:
    """Starts this script again inside one, unless this is that second start."""
    if os.environ.get("P2PDOMINO_BIND") != ADDRESS:
        tools = "unshare", "ip", "Xvfb", "WebKitWebDriver", "dbus-run-session", "import"
        if not (all(map(shutil.which, tools)) and firefox.installed() and engines.mini_browser()):
            sys.exit(f"A program is missing.\n\n{__doc__}")
        engines.install_qt()
        direct = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
        setup = f'ip link set lo up && ip address add {ADDRESS}/32 dev lo && exec "$@"'
        again = [sys.executable, "-m", __package__, *sys.argv[1:]]
        command = ["unshare", "--net", "--map-root-user", "sh", "-c", setup, "sh", *again]
        sys.exit(
            subprocess.call(command, env=direct | {"P2PDOMINO_BIND": ADDRESS, "P2PDOMINO_LANGUAGE": "en"})
        )


def main() -> None:
    parser = argparse.ArgumentParser(
        "scripts/browsers", description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--match", action="append", choices=MATCHES, help="only this one")
    parser.add_argument(
        "--away", type=float, metavar="SECONDS", help="instead, time Firefox's return to a server"
    )
    asked = parser.parse_args()
    enter_namespace()
    programs.FORKS = False
    SHOTS.mkdir(exist_ok=True)
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))

        def machines(name: str) -> programs.Programs:
            (folder / name).mkdir()
            stack.callback((started := programs.Programs(folder / name)).end_all)
            return started

        viewers = {"firefox": stack.enter_context(closing(firefox.Firefox(folder / "profile", ADDRESS)))}
        if asked.away is not None:
            return come_back(asked.away, machines("away"), viewers["firefox"])
        viewers["webkit"] = stack.enter_context(closing(engines.WebKit()))
        viewers["chromium83"] = stack.enter_context(closing(engines.Television()))
        try:
            for name in dict.fromkeys(asked.match or MATCHES):
                play(name, machines(name), viewers)
        except AssertionError:
            for engine, viewer in viewers.items():
                viewer.screenshot(SHOTS / f"failed-{engine}.png")
                print(f"{engine}: {viewer.errors}", file=sys.stderr)
            raise


main()
