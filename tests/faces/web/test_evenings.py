"""Unlucky evenings, with programs that are really killed and resumed, and phones in a real browser."""

import socket
import time
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.faces.web import browsers
from tests.faces.web.phones import from_the_menu, hand, press, serve, sit
from tests.programs import Program

EVENING = ("--matches", 0)


class WaitsToBeAsked(Program):
    """However slow the machine, no bot comes before the thumb that asks for it."""

    entry = ("-c", "import p2pdomino.wire.limits as l, p2pdomino.cli as c; l.UNASKED_GRACES = 1e9; c.main()")


def resume(programs):
    host = programs.start("ann", "resume", "--web-port", 0, *EVENING)
    host.web = host.expect("web")
    return host


def play(page, label):
    expect(page.locator("#sentence")).to_contain_text(label)
    page.locator("#primary").tap()


def test_an_evening_goes_on_at_another_port_and_after_a_kill_in_the_lobby(programs, dealt, phones):
    host = dealt("block", ["0-0 1-1", "6-6 6-5", "6-4 3-3"], *EVENING, starts=False)
    old = host.web["url"]
    bo, cy = sit(phones(old), "Bo"), sit(phones(old), "Cy")
    host.send({"type": "start"})
    play(bo, "6-6")
    host.expect("moved")
    host.kill()
    expect(cy.locator("#trouble")).to_contain_text("out of reach")

    # Storage belongs to the origin, so at another port neither phone has its secret.
    with socket.create_server(("127.0.0.1", urlsplit(old).port)):
        host = resume(programs)
    url = host.web["url"]
    assert url != old and url in host.expect("notice", code="new_link")["message"]
    for page in bo, cy:
        page.goto(browsers.on_lan(url))
    bo.get_by_role("button", name="I am Bo").tap()
    sit(cy, "Cy")
    for page in bo, cy:
        expect(page.locator("#sentence")).to_contain_text("as soon as ann says yes")
        expect(page.locator("#hand button")).to_have_count(0)
    host.send({"type": "give_back", "seats": [1, 2]})
    assert (hand(bo), hand(cy)) == (["6-5"], ["3-3", "6-4"])

    host.play_on()
    play(cy, "6-4")
    play(bo, "6-5")
    assert host.expect("match_over")["wins"] == {"ann": 0, "Bo": 1, "Cy": 0}
    host.send({"type": "rematch"})
    play(bo, "goes to the lobby")
    expect(bo.locator(".people bdi")).to_have_text(["ann", "Bo", "Cy"])

    host.kill()
    expect(bo.locator("#trouble")).to_contain_text("out of reach")
    host = resume(programs)
    assert host.web["url"] == url
    for page in bo, cy:
        expect(page.locator("#trouble")).to_be_hidden()
        expect(page.locator(".people bdi")).to_have_text(["ann", "Bo", "Cy"])
        expect(page.locator("#card")).to_contain_text("Wins after 1 match: Bo: 1, ann: 0, Cy: 0.")
    host.send({"type": "start"})
    assert (hand(bo), hand(cy)) == (["6-5", "6-6"], ["3-3", "6-4"])


def test_a_sealed_evening_that_a_phone_runs_outlasts_a_dead_phone_and_a_night(programs, phones):
    programs.kinds["ann"] = WaitsToBeAsked
    host = serve(programs, "draw", "--sealed", "--no-seat", "--grace-seconds", 0.5, *EVENING, starts=False)
    url = host.web["url"]
    ana, bo, dead = (sit(phones(url), name) for name in ("Ana", "Bo", "Cy"))
    play(ana, "these 3 players")
    tiles, stored = hand(dead), dead.context.storage_state()
    dead.context.close()

    bot = bo.locator("#requests").get_by_role("button", name="Let a bot play for Cy")
    while not bot.count():
        for page in ana, bo:
            if page.title().startswith("●"):
                press(page)
        time.sleep(0.1)
    bot.tap()
    host.expect("moved", seat=2, by="stand_in")

    cy = sit(phones(url), "cy")
    ana.get_by_role("button", name="Yes, give Cy their seat back").tap()
    # The stand-in has had one turn, in which it laid one tile.
    assert len(set(tiles) - set(hand(cy))) <= 1
    assert not [line for line in host.of("notice") if line["code"] == "void"]
    with phones(url, storage_state=stored).context as old:
        expect(old.pages[0].get_by_label("Your name")).to_be_visible()

    from_the_menu(ana, "End the match", sure=True)
    host.expect("match_over")
    host.send({"type": "change", "turn_seconds": 0.5})
    expect(ana.locator("#card")).to_contain_text("Turn clock")
    play(ana, "these 3 players")
    host.expect("moved", by="clock")
    from_the_menu(ana, "Stop for the night", sure=True)
    host.finish()
    for page in ana, bo, cy:
        expect(page.locator("#remark")).to_contain_text("same hand")
        page.goto("about:blank")

    host = resume(programs)
    # Longer than the turn clock, the grace time, and the time that a new host gives its guests.
    time.sleep(3)
    assert not host.of("moved")
    for page in ana, bo, cy:
        page.goto(browsers.on_lan(url))
    host.expect("moved", by="clock")
