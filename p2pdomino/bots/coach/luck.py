"""What the tiles that a side was dealt, and those that it drew, were worth beside average ones.

Each is the lead that playouts give with the true tiles, less their lead with any that could have come. The
true ones were as likely as any, so luck averages zero whatever the players do and however well playouts play.
This is the one part of a review that looks at hidden tiles, and no decision's judgement depends on it.
"""

from collections.abc import Sequence
from random import Random

from p2pdomino.bots.master.policy import Memory, Playout, instinct_for
from p2pdomino.bots.master.stakes import Stakes
from p2pdomino.bots.master.trials import play_on
from p2pdomino.rules import DRAW, Move, Round, Tile

_FOR_THE_DEAL, _FOR_A_DRAW, _LARGER_SETS = 160, 48, 4  # pairs of playouts


def luck_of(dealt: Round, moves: Sequence[Move], seat: int, chance: Random) -> float:
    """In points, for one round."""
    position, plan = dealt.position, dealt.position.plan
    instinct = instinct_for(plan.rules, plan.players)
    stakes, team = Stakes(plan, seat), position.team_of(seat)
    share = _LARGER_SETS if plan.rules.has_large_set else 1

    def lead(game: Round, memory: Memory) -> float:
        playout = Playout(instinct, game.position, seat) if instinct else None
        return stakes.lead(play_on(game, memory, instinct, playout))

    def deal_lead(kept: Sequence[int]) -> float:
        """With these seats' hands as they were."""
        held = {at: dealt.hand(at) for at in kept}
        order = [tile for tile in plan.tiles if not any(tile in hand for hand in held.values())]
        chance.shuffle(order)
        for at, hand in held.items():
            order[at * plan.hand_size : at * plan.hand_size] = hand
        return lead(Round.dealt(plan, order, position.starter), Memory(plan.players))

    def draw_lead(first: Sequence[Tile], rest: Sequence[Tile]) -> float:
        twin, noted = Round(game.position.copy(), game.hand_bits.copy(), (*first, *rest)), memory.copy()
        noted.note(twin.position, DRAW)
        twin.play(DRAW)
        return lead(twin, noted)

    tries = _FOR_THE_DEAL // share
    luck = sum(deal_lead(team) - deal_lead(()) for _ in range(tries)) / tries
    game, memory, tries = dealt.copy(), Memory(plan.players), _FOR_A_DRAW // share
    for move in moves:
        if move is DRAW and game.turn in team and game.position.boneyard > 1:
            drawn, *rest = game.boneyard
            for _ in range(tries):
                chance.shuffle(rest)
                # The same order, but for the drawn tile changing places with any other, or none.
                if at := chance.randrange(len(rest) + 1):
                    swapped = [*rest[: at - 1], drawn, *rest[at:]]
                    luck += (draw_lead([drawn], rest) - draw_lead([rest[at - 1]], swapped)) / tries
        memory.note(game.position, move)
        game.play(move)
    return luck
