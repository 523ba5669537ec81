import json
import os
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.faces.web import browsers
from tests.faces.web.phones import serve
from tests.faces.web.stage import staged
from tests.programs import PATIENCE

expect.set_options(timeout=PATIENCE * 1000)


@pytest.fixture(scope="module")
def browser():
    if not browsers.installed():
        (pytest.fail if os.environ.get("P2PDOMINO_NEEDS_BROWSER") else pytest.skip)(browsers.NO_BROWSER)
    with sync_playwright() as playwright:
        yield browsers.launch(playwright)


@pytest.fixture
def phones(browser):
    """Opens a page on a new phone. No page may report an error, such as a broken security policy."""
    errors = []

    def opened(url, script="", **options):
        context = browsers.phone(browser, **{"reduced_motion": "reduce", **options})
        context.set_default_timeout(PATIENCE * 1000)
        context.add_init_script(script)
        context.on("weberror", lambda error: errors.append(error.error))
        context.on("console", lambda line: "Security Policy" in line.text and errors.append(line.text))
        page = context.new_page()
        page.goto(browsers.on_lan(url))
        return page

    yield opened
    for context in browser.contexts:
        context.close()
    assert not errors


@pytest.fixture
def stage():
    with staged() as stage:
        yield stage


@pytest.fixture
def dealt(programs, monkeypatch):
    """A match of one round with chosen hands. The phone has the second, and starts."""

    def served(game, hands, *arguments, **options):
        monkeypatch.setenv("PYTHONPATH", str(Path(__file__).with_name("chosen_deal")))
        monkeypatch.setenv("CHOSEN_DEAL", json.dumps([game, hands]))
        return serve(programs, game, "--rule", "rounds=1", *arguments, **options)

    return served
