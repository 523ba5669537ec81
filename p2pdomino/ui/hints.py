"""A hint is the strong bot's move, found on a worker thread so that the screen and the table stay live."""

import trio

from p2pdomino import bots
from p2pdomino.rules import Move, View


async def hint(view: View) -> Move:
    # The seed is fixed so that asking twice gives the same answer.
    return await trio.to_thread.run_sync(bots.named("strong", seed=0), view, abandon_on_cancel=True)
