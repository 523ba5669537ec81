"""Stand-ins, claims and removals in a trio program."""

from functools import partial

import pytest

import p2pdomino
from p2pdomino import NotAdmitted, events
from tests.net.test_connection import until

hosting = partial(p2pdomino.host, "block", name="Ann", port=0, keep=False)


def notice(connection, code):
    return until(connection, events.Notice, lambda event: event.code == code)


async def test_a_claim_is_declined_and_another_is_granted():
    async with hosting(players=2) as table:
        bob = partial(p2pdomino.connect, table.address, name="Bob", keep=False)
        async with bob() as first:
            await until(first, events.Started)
            table.pause()
        await notice(table, "left")
        async with bob(wait_for_seat=True) as impostor:
            table.decline((await notice(table, "wants_seat")).seat)
            assert (await until(impostor, events.Refused)).code == "no_seat"
        async with bob(wait_for_seat=True) as again:
            claim = await until(table, events.Notice, lambda e: (e.code, e.seat) == ("wants_seat", 1))
            table.give_seat(claim.name, claim.seat)
            await until(again, events.Started, lambda started: started.seat == 1)


async def test_a_removal_by_name_that_is_sent_twice_removes_one():
    async with hosting(bots=1) as table:
        with pytest.raises(NotAdmitted, match="took you off"):
            async with p2pdomino.connect(table.address, name="Bob", keep=False) as bob:
                table.add_bot()
                table.remove(2, name="Bob")
                table.remove(2, name="Bob")
                await until(bob, events.Started)
        assert (await until(table, events.Refused)).code == "no_seat"
        table.let_in("Bob")
        table.start()
        assert (await until(table, events.Started | events.Refused)).names == ("Ann", "Pip", "Dot")
