"""The count at the end of a round, which is the one time that every hand is needed."""

from p2pdomino.phrases import scores as say
from p2pdomino.rules.parts.scoring import Showdown
from p2pdomino.rules.play.position import Position
from p2pdomino.rules.result import Award, Reason, Result
from p2pdomino.rules.tiles import Tile

_WIPED = Reason("wiped", say.WIPED, say.WIPED_CALL)


def settle(position: Position, hands: tuple[tuple[Tile, ...], ...]) -> Result:
    """Count a finished round, with each hand in canonical order. The position does not change."""
    plan, log = position.plan, position.log
    parts, teams, opened_by = plan.rules._parts, plan.teams, log[0][0]
    for closed_by, last in reversed(log):  # noqa: B007 - it is wanted after the loop
        if last.tile is not None:
            break
    winners = teams[closed_by % len(teams)]
    if position.cut_short:
        return Result(
            winners, False, position.scores, hands, opened_by, closed_by, True, closed_by, position.awards
        )

    cost_of, costs = plan.rules._costs, []
    for hand in hands:
        cost = 0
        for tile in hand:
            cost += cost_of[tile]
        costs.append(cost)

    blocked = not position.went_out
    won_by: int | None = closed_by
    if blocked:
        best = parts.blocking.lightest(hands, costs, teams, position.starter, closed_by)
        winners = tuple(sorted({partner for seat in best for partner in teams[seat % len(teams)]}))
        won_by = min(best, key=lambda seat: (costs[seat], (seat - opened_by) % len(hands)), default=None)

    awards: tuple[Award, ...] = ()
    if winners and parts.finish.wipes(plan.totals, winners):
        awards = tuple(Award(_WIPED, team, -plan.totals[team[0]]) for team in teams if plan.totals[team[0]])
    elif winners:
        out_with, ends = None if blocked else last, position.layout.ends
        end = Showdown(
            winners, hands, costs, out_with, ends, position.unplayed, plan.number, plan.totals, plan.carry
        )
        awards = parts.scoring.awards(end)
        for bonus in parts.bonuses:
            if more := bonus.award(end, sum([award.points for award in awards])):
                awards += (more,)

    scores = list(position.scores)
    for award in awards:
        for seat in award.seats:
            scores[seat] += award.points
    return Result(
        winners, blocked, tuple(scores), hands, opened_by, won_by, False, closed_by, position.awards + awards
    )
