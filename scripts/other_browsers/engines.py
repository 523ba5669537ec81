"""WebKitGTK as a phone and Chromium 83 as a television, each on a screen of its own."""

import json
import os
import subprocess
import sys
import urllib.request
from contextlib import ExitStack
from pathlib import Path

import psutil

from tests.faces.web.firefox import end_tree
from tests.faces.web.thumb import Thumb, Viewer, until
from tests.programs import PATIENCE, ROOT

QT = ROOT / "build/chromium83"
_QT_PACKAGES = "PyQt5==5.15.10", "PyQtWebEngine==5.15.6", "PyQt5-Qt5==5.15.2", "PyQtWebEngine-Qt5==5.15.2"
_DRIVER_PORT = 4444


def install_qt() -> None:
    if not (done := QT / "installed").exists():
        subprocess.check_call([sys.executable, "-m", "venv", QT])
        subprocess.check_call([QT / "bin/pip", "install", "-q", "--disable-pip-version-check", *_QT_PACKAGES])
        done.touch()


def mini_browser() -> Path | None:
    return next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None)


class WebKit(Thumb):
    """It turns touch into mouse, and its window goes no narrower than this."""

    SIZE = 450, 900

    def __init__(self) -> None:
        super().__init__()
        self._path = "/session"
        with ExitStack() as started:
            command = [
                "Xvfb",
                "-displayfd",
                "1",
                "-nolisten",
                "tcp",
                "-screen",
                "0",
                "{}x{}x24".format(*self.SIZE),
            ]
            screen = started.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
            started.callback(screen.terminate)
            self._display = f":{screen.stdout.readline().strip()}"
            driver = subprocess.Popen(
                ["dbus-run-session", "WebKitWebDriver", f"--port={_DRIVER_PORT}"],
                env=os.environ | {"DISPLAY": self._display, "WEBKIT_DISABLE_DMABUF_RENDERER": "1"},
                stdout=subprocess.DEVNULL,
                stderr=subprocess.STDOUT,
            )
            started.callback(end_tree, driver)
            until(lambda: any(each.laddr.port == _DRIVER_PORT for each in psutil.net_connections()), "WebKit")
            options = {"webkitgtk:browserOptions": {"binary": str(mini_browser()), "args": ["--automation"]}}
            self._path += "/" + self._ask("", capabilities={"alwaysMatch": options})["sessionId"]
            self._ask("/window/rect", x=0, y=0, width=self.SIZE[0], height=self.SIZE[1])
            self.close = started.pop_all().close

    @property
    def errors(self) -> list[str]:
        """As the relay has the page note them."""
        return self.run("window.errors || []")

    def visit(self, url: str) -> None:
        self._ask("/url", url=url)

    def run(self, expression: str):
        return self._ask("/execute/sync", script=f"return ({expression})", args=[])

    def perform(self, source: dict) -> None:
        self._ask("/actions", actions=[source])

    def screenshot(self, path: Path) -> None:
        """The driver's own call hangs."""
        subprocess.check_call(["import", "-display", self._display, "-window", "root", path])

    def _ask(self, path: str, **body):
        url = f"http://127.0.0.1:{_DRIVER_PORT}{self._path}{path}"
        with urllib.request.urlopen(url, json.dumps(body).encode(), PATIENCE) as answer:
            return json.load(answer)["value"]


class Television(Viewer):
    def __init__(self) -> None:
        self.errors: list[str] = []
        flags = {"QT_QPA_PLATFORM": "offscreen", "QTWEBENGINE_CHROMIUM_FLAGS": "--no-sandbox --disable-gpu"}
        self._process = subprocess.Popen(
            [QT / "bin/python", Path(__file__).with_name("qt_window.py")],
            env=os.environ | flags | {"QT_QUICK_BACKEND": "software"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )

    def visit(self, url: str) -> None:
        assert self._ask("visit", url) and "Chrome/83." in self.run("navigator.userAgent")

    def run(self, expression: str):
        return self._ask("run", expression)

    def screenshot(self, path: Path) -> None:
        self._ask("screenshot", str(path))

    def close(self) -> None:
        end_tree(self._process)

    def _ask(self, *command: str):
        print(json.dumps(command), file=self._process.stdin, flush=True)
        value, self.errors = json.loads(self._process.stdout.readline())
        return value
