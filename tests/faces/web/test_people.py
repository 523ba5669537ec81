"""People come, go and come back, and do only what their pages offer."""

import pytest
import trio

from p2pdomino.client.state import ClientState
from p2pdomino.faces.web import session
from p2pdomino.node import events
from p2pdomino.node.guest import host_status as hearsay
from p2pdomino.node.host import referee
from p2pdomino.rules import Rules
from p2pdomino.wire import limits
from tests.faces.web.pages import resumed, served, together

# With a boneyard nobody has a forced pass at first, so no round ends before each player has pressed.
ONE_ROUND = Rules.named("draw", rounds=1, hand_size=2)
ROUNDS = Rules.named("draw", rounds=5, hand_size=2)
both_deals = pytest.mark.parametrize("sealed", [False, True], ids=["standard", "sealed"])


@pytest.fixture(autouse=True)
def _no_pauses_and_no_faults(monkeypatch, caplog):
    monkeypatch.setattr(
        session, "ClientState", lambda pace, **perspective: ClientState(pace._replace(beat=0), **perspective)
    )
    for module, pause in (hearsay, "BOT_SECONDS"), (referee, "BOT_SECONDS"), (referee, "_DRAW_SECONDS"):
        monkeypatch.setattr(module, pause, 0)
    yield
    assert not [each for each in caplog.get_records("call") if each.exc_info]


async def seated(table, *names):
    """The host's own page, and a phone for each name."""
    own = await table.page(table.links.own)
    return own, *[await (await table.page(table.links.guests)).sit(name) for name in names]


async def back(table, page):
    return await table.page(table.links.guests, saved=page.frame["token"])


async def play_round(*pages):
    await together(*(page.play_round for page in pages))


async def go_on(*pages):
    for page in pages:
        await page.press("Go on")


async def about(page, name, words):
    """Until that is said of somebody, in the lobby or at the table."""

    def said(frame):
        if frame["page"] == "lobby":
            return [each["about"] for each in page.block("people")["people"] if each["name"] == name]
        return [each["note"] for each in frame.get("seats", ()) if each["name"] == name]

    await page.until(lambda frame: any(words in each for each in said(frame)), f"{name}: {words}")


def movers(table, seat):
    return {event.by for event in table.events if isinstance(event, events.Moved) and event.seat == seat}


@both_deals
async def test_a_bot_stands_in_unasked_for_a_page_that_has_gone(sealed):
    async with served(ROUNDS, sealed=sealed, grace_seconds=0.05) as table:
        own, bob = await seated(table, "Bob")
        table.start()
        await bob.hand()
        await bob.socket.aclose()
        await own.play_round()
        assert movers(table, 1) == {"stand_in"}
        await go_on(own)
        await own.hand()
        assert await (await back(table, bob)).hand()


async def test_any_player_is_offered_a_bot_for_a_locked_phone_once_the_table_has_waited(monkeypatch):
    monkeypatch.setattr(limits, "UNASKED_GRACES", 10_000)
    async with served(ROUNDS, seat=False, grace_seconds=0.05) as table:
        _, runner, bob, cy = await seated(table, "Ana", "Bob", "Cy")
        await cy.send("look", hidden=True)
        await about(bob, "Cy", "looking away")
        await runner.press("Start")
        async with trio.open_nursery() as nursery:
            nursery.start_soon(runner.play_round)
            await bob.play_until(lambda _: "Let a bot play for Cy" in bob.buttons)
            await bob.tap("Let a bot play for Cy")
            await bob.play_round()
        assert movers(table, 2) == {"stand_in"}


@both_deals
async def test_the_host_lets_a_bot_play_for_somebody_who_takes_the_seat_back_with_one_press(sealed):
    async with served(ROUNDS, sealed=sealed) as table:
        own, bob = await seated(table, "Bob")
        table.start()
        await own.hand()
        await own.tap("Let a bot play for Bob", "people")
        await bob.reads("A bot is playing your tiles")
        await own.play_round()
        await go_on(own)
        await own.hand()
        await bob.press("Go on")
        await bob.press("Take my seat back")
        await bob.until(lambda frame: not frame["seats"][0]["away"])
        await play_round(own, bob)
        assert movers(table, 1) == {"stand_in", "player"}


@both_deals
async def test_who_left_stays_gone_after_a_resume_until_they_come(sealed):
    async with served(ROUNDS, sealed=sealed, grace_seconds=0) as table:
        own, cy = await seated(table, "Cy")
        table.start()
        await cy.hand()
        await cy.confirm("Leave the table")
        await about(own, "Cy", "left, bot stands in")
    async with resumed() as table:
        (own,), cy = await seated(table), await back(table, cy)
        await (await table.page(table.links.guests)).reads("I am Cy")
        await cy.at("door")
        assert "I am" not in cy.text
        await own.play_round()
        assert not any("is back" in each["text"] for each in own.news)
        await go_on(own)
        await own.hand()
        await cy.sit("Cy")
        assert await cy.hand()


@both_deals
async def test_a_watcher_who_was_given_a_seat_has_it_after_a_resume(sealed):
    async with served(ROUNDS, sealed=sealed, bots=1) as table:
        (own,) = await seated(table)
        table.start()
        dee = await (await table.page(table.links.guests)).sit("Dee", watch=True)
        await dee.tap("Ask for a seat")
        await own.tap("Give Dee the seat of Pip")
        await own.play_round()
        await go_on(own, dee)
        hand = await dee.hand()
    async with resumed() as table:
        (own,), dee = await seated(table), await back(table, dee)
        assert await dee.hand() == hand
        await play_round(own, dee)


@both_deals
async def test_no_way_out_and_in_again_loses_a_seat(sealed):
    async with served(ROUNDS, sealed=sealed) as table:
        own, bob = await seated(table, "Bob")
        table.start()
        hand = await bob.hand()
        # So that no bot plays from the hand meanwhile.
        await own.tap("Pause the game", "menu")
        await bob.reads("Ann paused")
        await bob.confirm("Leave the table")
        assert (await bob.at("door"))["hand"] is None
        await bob.sit("Bob", watch=True)
        assert bob.frame["hand"] is None
        await bob.tap("Ask for a seat")
        assert await bob.hand() == hand
        await bob.confirm("Leave the table")
        await bob.at("door")
        await bob.sit("Robert")
        assert await bob.hand() == hand
        await own.press("Go on")
        await play_round(own, bob)


@both_deals
async def test_every_screen_has_one_tally_after_a_resume_in_the_second_match(sealed):
    async with served(ONE_ROUND, sealed=sealed) as table:
        own, bob = await seated(table, "Bob")
        table.start()
        await play_round(own, bob)
        await own.press("Rematch")
        await go_on(bob)
        await own.press("Start")
        await bob.hand()
    async with resumed() as table:
        (own,), bob = await seated(table), await back(table, bob)
        await play_round(own, bob)
        tallies = set()
        for page in own, bob, await table.page(table.links.shared):
            await page.reads("Wins after 2 matches")
            tallies |= {text for text in page.text.split(" | ") if text.startswith("Wins")}
        assert len(tallies) == 1


@both_deals
async def test_a_host_who_serves_the_only_others_is_told_what_leaving_does_and_can_let_them_play_on(sealed):
    async with served(ROUNDS, sealed=sealed) as table:
        own, bob = await seated(table, "Bob")
        table.start()
        await own.hand()
        assert "It stops for everybody" in await own.question_after("Leave the table")
        await own.tap("Let a bot play for me", "people")
        await bob.play_round()
        await go_on(bob)
        await bob.reads("Round 2")


async def test_a_latecomer_who_closes_the_page_is_shown_as_gone_and_holds_nothing_up():
    async with served(ONE_ROUND, bots=1) as table:
        own, bob = await seated(table, "Bob")
        table.start()
        dee = await (await table.page(table.links.guests)).sit("Dee", wait=True)
        await own.reads("Give Dee the seat of Pip")
        await dee.socket.aclose()
        await own.until(lambda _: "Give Dee" not in own.text)
        await own.open_sheet("people")
        await own.reads("Dee wanted a seat, but has gone.")
        await own.open_sheet("")
        tv = await table.page(table.links.shared)
        assert (await tv.at("playing"))["requests"] == []
        await play_round(own, bob)
        await bob.socket.aclose()
        await own.press("Rematch")
        await about(own, "Bob", "gone")
        assert [each["name"] for each in own.block("people")["people"]] == ["Ann", "Pip", "Bob"]
        await own.reads("Dee wanted a seat, but has gone.")


async def test_the_host_sees_who_still_reads_and_a_review_lasts_until_the_deal():
    async with served(ONE_ROUND) as table:
        own, bob, cy = await seated(table, "Bob", "Cy")
        table.start()
        await play_round(own, bob, cy)
        await cy.send("review")
        await cy.reads("Review for Cy")
        await own.tap("Change the game or the seats")
        await own.at("lobby")
        await own.tap("Change the game", then=("Game", "Block"))
        await own.reads("Bob and Cy are still reading")
        await cy.open_sheet("rules")
        assert "Review for Cy" in cy.text
        await own.press("Start")
        await bob.reads("A match of Block has begun")
        await go_on(bob)
        assert await bob.hand()


@both_deals
async def test_a_resume_opens_on_the_round_in_play_as_it_was(sealed):
    rules = Rules.named("draw", rounds=5, hand_size=3)
    async with served(rules, sealed=sealed, bots=1, password="sesame") as table:
        (own,), tv = await seated(table), await table.page(table.links.shared)
        bob = await (await table.page(table.links.guests)).sit("Bob", password="sesame")
        await tv.sit("", password="sesame")
        table.start()
        await play_round(own, bob)
        await go_on(own, bob)
        first, *others = await bob.hand()
        await bob.send("arrange", tile=first, to=len(others))
        dee = await (await table.page(table.links.guests)).sit("Dee", wait=True, password="sesame")
        await own.tap("Give Dee the seat of Pip")
        await dee.until(lambda _: any("next round" in each["text"] for each in dee.news))
    async with resumed() as table:
        (own,), bob, dee = await seated(table), await back(table, bob), await back(table, dee)
        tv = await table.page(table.links.shared, saved=tv.frame["token"])
        assert await bob.hand() == [*others, first]
        for page in own, bob, dee, tv:
            await page.at("playing")
            assert "Round 2" in page.text and '"sides"' not in "".join(page.received)
        await play_round(own, bob)
        await go_on(own, bob, dee)
        assert await dee.hand()


async def test_remove_names_a_person_who_stays_out_until_let_in():
    async with served() as table:
        own, bob, _cy = await seated(table, "Bob", "Cy")
        dee = await (await table.page(table.links.guests)).sit("Dee", watch=True)
        await own.reads("Watching: Dee.")
        for _ in range(2):
            await own.choose(own.buttons["Remove Bob"])
        await bob.reads("took you off")
        await bob.send("sit", name="Robert")
        await bob.reads("has to let you in again")
        await own.tap("Remove Dee", "people")
        await dee.reads("took you off")
        await own.reads("Kept out: Bob, Dee.")
        assert [each["name"] for each in own.block("people")["people"]] == ["Ann", "Cy"]
        await own.tap("Let Bob in again", "people")
        await own.reads("Kept out: Dee.")
        await bob.sit("Bob")


async def test_a_browsers_own_seat_comes_before_what_its_tab_remembers_and_a_second_door():
    async with served() as table:
        second_tab = await table.page(table.links.guests)
        _, bob, cy = await seated(table, "Bob", "Cy")
        token = (await bob.at("lobby"))["token"]
        await second_tab.sit("Bob", saved=token)
        opened = await table.page(table.links.guests, token=cy.frame["token"], saved=token)
        assert (await opened.at("lobby"))["token"] == token
        assert [each["name"] for each in opened.block("people")["people"]] == ["Ann", "Bob", "Cy"]


@both_deals
async def test_a_fifth_is_dealt_in_with_the_worst_total(sealed):
    async with served(Rules.named("spinner", hand_size=2), sealed=sealed, bots=3) as table:
        (own,) = await seated(table)
        table.start()
        eve = await (await table.page(table.links.guests)).sit("Eve", wait=True)
        await own.tap("Deal Eve in", "people")
        await own.play_round()
        worst = max(side["total"] for side in own.block("sides")["sides"])
        await go_on(own, eve)
        await eve.hand()
        assert [each["points"] for each in eve.frame["seats"] if each["you"]] == [worst]
        await eve.open_sheet("scores")


@both_deals
async def test_without_a_host_at_the_table_the_first_phone_runs_it(sealed):
    async with served(ONE_ROUND, sealed=sealed, seat=False) as table:
        tv = await table.page(table.links.shared)
        await tv.at("lobby")
        _, bob, cy, dee = await seated(table, "Bob", "Cy", "Dee")
        await cy.reads("Waiting for Bob to start")
        assert set(cy.buttons) - {"Applaud", "Gasp", "Laugh", "Wince"} == {
            "Waiting…",
            "Rules",
            "Learn to play",
            "Invite",
        }
        await bob.tap("Remove Dee")
        await dee.at("door")
        await bob.tap("Let Dee in again", "people")
        await bob.tap("Add a bot")
        await about(bob, "Pip", "bot")
        await bob.choose(bob.block("people")["people"][-1]["level"], value="easy")
        await about(cy, "Pip", "easy bot")
        await bob.tap("Move Cy up")
        await bob.tap("Change the game", then=("Game", "All Fives"))
        await cy.until(lambda frame: frame["head"]["title"] == "All Fives")
        await bob.press("Start")
        await cy.hand()
        await bob.tap("Let Cy run the table", "people")
        await cy.tap("Let a bot play for Bob", "people")
        await bob.press("Take my seat back")
        await cy.confirm("End the match now")
        await cy.press("Rematch")
        await cy.press("Start")
        await cy.confirm("Stop for the night")
        await tv.reads("same hand")


@both_deals
async def test_a_phone_that_runs_the_table_answers_claims_one_by_one_or_all_at_once(sealed):
    async with served(ROUNDS, sealed=sealed, seat=False) as table:
        _, bob, cy, dee = await seated(table, "Bob", "Cy", "Dee")
        await bob.press("Start")
        hands = {"Cy": await cy.hand(), "Dee": await dee.hand()}
        for page in cy, dee:
            await page.socket.aclose()
        doors = [await table.page(table.links.guests) for _ in range(3)]
        stranger, *claimants = doors
        for door in doors:
            await door.reads("I am Cy | Cy | I am Dee")
        await stranger.sit("cy")
        await bob.tap("No, that is not Cy")
        await stranger.reads("not given that seat")
        for door, name in zip(claimants, hands, strict=True):
            await door.sit(name)
            await door.reads("as soon as Bob says yes")
        await bob.tap("Yes, give Cy and Dee their seats back")
        assert [await door.hand() for door in claimants] == list(hands.values())
        assert (await (await back(table, cy)).at("door"))["token"] == ""
        await play_round(bob, *claimants)
        assert '"hand":[{' not in "".join(stranger.received)


async def test_a_guest_whose_name_is_a_word_for_you_gets_a_number():
    async with served() as table:
        page = await (await table.page(table.links.guests)).sit("Tú")
        await page.reads("Tú 2")


async def test_a_question_about_a_lesson_goes_with_the_lesson():
    async with served() as table:
        bob = await (await table.page(table.links.guests)).sit("Bob")
        await bob.send("learn", game="block")
        await bob.tap("Stop practising")
        await bob.until(lambda frame: frame["sheet"], "the question")
        table.start()
        await bob.until(lambda frame: not frame["teacher"], "the match")
        assert bob.frame["sheet"] is None
