"""The page in a second engine. scripts/browsers tries two more, and longer matches."""

import os
from contextlib import closing

import pytest

from tests.faces.web import browsers, firefox
from tests.faces.web.thumb import until


@pytest.fixture
def phone(tmp_path):
    if not firefox.installed():
        (pytest.fail if os.environ.get("P2PDOMINO_NEEDS_BROWSER") else pytest.skip)(firefox.NO_FIREFOX)
    with closing(firefox.Firefox(tmp_path / "profile")) as opened:
        yield opened


def test_a_match_by_tap_and_by_drag(phone, dealt):
    host = dealt("block", ["6-5 4-3 1-1 0-0", "6-6 5-4 3-2"]).play_on()
    phone.visit(browsers.on_lan(host.web["url"]))
    phone.sit("Bob")
    until(lambda: phone.act() or phone.is_over(), "the end of the match")
    assert host.expect("match_over")["winners"] == [1]
    phone.assert_played(host, 1)
    phone.assert_sound()
