"""The count at the end of a round, which is the one time that every hand is needed."""

from operator import add
from typing import TYPE_CHECKING

from p2pdomino.rules.plan import Result
from p2pdomino.rules.tiles import Tile

if TYPE_CHECKING:
    from p2pdomino.rules.position import Position


def settle(position: "Position", hands: tuple[tuple[Tile, ...], ...]) -> Result:
    rules, players = position.plan.rules, position.players
    opened_by, (last_seat, last_move) = position.log[0][0], position.log[-1]
    winners = position.team_of(last_seat)
    if position.cut_short:
        return Result(winners, False, position.scores, hands, opened_by, last_seat, cut_short=True)

    cost_of, scoring = rules._costs, rules._parts.scoring
    costs = [0] * players
    for seat, hand in enumerate(hands):
        for tile in hand:
            costs[seat] += cost_of[tile]

    blocked, won_by = position.counts[last_seat] > 0, None
    if blocked:
        winners = rules._parts.blocking.winners(hands, costs, rules.teams(players), position.starter)
        if winners:
            won_by = min(winners, key=lambda seat: (costs[seat], (seat - opened_by) % players))
    else:
        won_by = last_seat

    points = scoring.points(winners, costs)
    # Only a tile that fitted two different ends can leave both showing its outer half.
    if (
        scoring.capicua
        and not blocked
        and last_move.touching != last_move.outward
        and all(end.shows == last_move.outward for end in position.layout.ends)
    ):
        for seat in winners:
            points[seat] += scoring.capicua
    return Result(winners, blocked, tuple(map(add, position.scores, points)), hands, opened_by, won_by)
