"""Firefox as a phone, driven over its own WebDriver BiDi, which needs no driver program."""

import base64
import itertools
import json
import shutil
import subprocess
from contextlib import ExitStack, suppress

import psutil
from websockets.sync.client import connect

from tests.faces.web.thumb import Thumb, until
from tests.programs import PATIENCE

NO_FIREFOX = "This test needs Firefox on the PATH (`apt install firefox-esr`)."
_PREFERENCES = {
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "dom.security.https_first": False,
    "dom.ipc.processPrelaunch.enabled": False,
    "dom.w3c_touch_events.enabled": 1,
    "intl.accept_languages": "en",
}


def installed():
    return shutil.which("firefox-esr") or shutil.which("firefox")


class Firefox(Thumb):
    def __init__(self, profile, address="127.0.0.1"):
        """Whatever host a page or the browser itself names, it reaches only `address`."""
        super().__init__()
        self.errors, self._numbers = [], itertools.count()
        profile.mkdir()
        preferences = _PREFERENCES | {"network.dns.forceResolve": address}
        lines = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in preferences.items())
        (profile / "user.js").write_text("".join(lines))
        command = [
            installed(),
            "--headless",
            "--no-remote",
            "--profile",
            profile,
            "--remote-debugging-port=0",
        ]
        with ExitStack() as started:
            process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
            started.callback(end_tree, process)
            told = profile / "WebDriverBiDiServer.json"
            port = json.loads(until(lambda: told.exists() and told.read_text(), "Firefox"))["ws_port"]
            self._socket = started.enter_context(
                connect(f"ws://127.0.0.1:{port}/session", proxy=None, max_size=None, ping_interval=None)
            )
            self._ask("session.new", capabilities={})
            self._ask("session.subscribe", events=["log.entryAdded"])
            self._tab = self._ask("browsingContext.create", type="tab")["context"]
            size = {"width": 390, "height": 844}
            self._ask("browsingContext.setViewport", context=self._tab, viewport=size)
            self.close = started.pop_all().close

    def visit(self, url):
        self._ask("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def run(self, expression):
        script, target = f"JSON.stringify(({expression}) ?? null)", {"context": self._tab}
        answer = self._ask("script.evaluate", expression=script, target=target, awaitPromise=False)
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    def perform(self, source):
        self._ask("input.performActions", context=self._tab, actions=[source])

    def screenshot(self, path):
        path.write_bytes(
            base64.b64decode(self._ask("browsingContext.captureScreenshot", context=self._tab)["data"])
        )

    def _ask(self, method, **parameters):
        self._socket.send(json.dumps({"id": next(self._numbers), "method": method, "params": parameters}))
        while (heard := json.loads(self._socket.recv(PATIENCE)))["type"] == "event":
            if heard["params"]["level"] == "error":
                self.errors.append(heard["params"]["text"])
        assert heard["type"] == "success", heard
        return heard["result"]


def end_tree(process):
    with suppress(psutil.NoSuchProcess):
        for child in psutil.Process(process.pid).children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                child.kill()
    process.kill()
    process.wait()
