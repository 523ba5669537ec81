"""Each reader is told the truth about their own tiles, and only when they ask."""

import pytest

from p2pdomino.rules import Rules
from p2pdomino.screens import text
from p2pdomino.screens.table.fairness import fairness
from p2pdomino.screens.table.lobby import lobby, rules
from p2pdomino.screens.table.viewer import Viewer
from tests.client.tables import BareClient
from tests.faces.terminal import states

NOT_THE_HOST, THE_HOST, THE_SERVER = "not even the host", "a host who altered", "serves this page"


@pytest.mark.parametrize(
    ("audience", "sealed", "truths"),
    [
        ("own", False, [THE_HOST]),
        ("own", True, [NOT_THE_HOST]),
        ("guest", False, [THE_HOST, THE_SERVER]),
        ("guest", True, [THE_SERVER]),
    ],
)
def test_who_could_see_your_tiles(audience, sealed, truths):
    viewer = Viewer(BareClient(states.lobby(Rules.named("block"), 2, sealed=sealed)).model, 0, audience)
    asked, *unasked = (" ".join(map(str, text.read_out(each(viewer)))) for each in (fairness, lobby, rules))
    assert [each for each in (NOT_THE_HOST, THE_HOST, THE_SERVER) if each in asked] == truths
    assert "your tiles" not in " ".join(unasked)


@pytest.mark.parametrize("locked", [False, True])
def test_a_lobby_says_that_it_has_a_password(locked):
    viewer = Viewer(BareClient(states.lobby(Rules.named("block"), 2, locked=locked)).model)
    assert ("This table has a password." in map(str, text.read_out(lobby(viewer)))) == locked
