"""Debian's Chromium, or any other on PATH, as phones with a touch screen."""

import os
import shutil

NO_BROWSER = (
    "The browser tests need Chromium: install it (`apt install chromium`, `brew install --cask chromium`),"
    " or set P2PDOMINO_BROWSER to the path of Chrome or Edge."
)
# The browser maps this to loopback. A page at localhost would be allowed things that one on a LAN is not.
LAN = "192.0.2.1"
_QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-proxy-server",
    "--disable-component-update",
    "--disable-sync",
]
# Each phone is a window, whose unseen address bar and spare renderer would cost a third of its time.
# Chromium takes only the last such list, so Playwright's own follows.
_FEATURES_OFF = (
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,"
    "SpareRendererForSitePerProcess,"
    "AimEnabled,AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,"
    "HttpsFirstBalancedModeAutoEnable,HttpsUpgrades,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,"
    "OptimizationHints,PaintHolding,PreconnectToSearch,TcpPortRandomizationWin,ThirdPartyStoragePartitioning,"
    "msForceBrowserSignIn"
)
_ONLY_LOOPBACK = (
    f"--host-resolver-rules=MAP {LAN} 127.0.0.1, MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
)


def installed():
    names = ("chromium", "chromium-browser", "google-chrome")
    return os.environ.get("P2PDOMINO_BROWSER") or next(filter(None, map(shutil.which, names)), None)


def launch(playwright):
    return playwright.chromium.launch(
        executable_path=installed(), args=[*_QUIET, _FEATURES_OFF, _ONLY_LOOPBACK]
    )


def on_lan(url):
    return url.replace("127.0.0.1", LAN)


def phone(browser, width=390, height=844, **options):
    size = {"width": width, "height": height}
    return browser.new_context(viewport=size, has_touch=True, is_mobile=width < 1000, **options)
