"""The utility of a round's result for one side: its lead in points, and its chance of winning the match.

The chance is scaled so that early in a match a point is worth about a point. Near the end, the points that
decide the match are worth more and the others less. Half of the utility stays with plain points, so that a
side still plays well in a match that is as good as over.
"""

from math import inf, sqrt, tanh

from p2pdomino.rules import Plan, Result, Rules

_MATCH_SHARE = 0.5
_SLOPE = 0.8  # of a normal distribution's two-sided area, at its middle


def swing(rules: Rules) -> float:
    """About how many points one round moves a lead by: the unit in which losses are large or small."""
    parts = rules.parts
    if parts.scoring.counts_pips:
        return 4 * sum(map(rules.cost, rules.tiles)) / len(rules.tiles)
    return 2.5 * parts.in_play.usual if parts.in_play else 1.0


class Utility:
    def __init__(self, plan: Plan, seat: int) -> None:
        self._plan, self._seat, self._swing = plan, seat, swing(plan.rules)
        self._sign = -1 if plan.rules.lowest_wins else 1
        self._rivals = [team[0] for team in plan.teams if seat not in team]
        rounds_left = self._rounds_left(max(plan.totals), plan.number - 1)
        self._scale = self._swing * sqrt(max(1, rounds_left)) / _SLOPE
        self._known: dict[tuple[int, ...], float] = {}

    def lead(self, result: Result) -> float:
        """Over the rivals' average."""
        scores, rivals = result.scores, self._rivals
        return self._sign * (scores[self._seat] - sum([scores[seat] for seat in rivals]) / len(rivals))

    def value(self, result: Result) -> float:
        if (value := self._known.get(result.scores)) is None:
            for_the_match = _MATCH_SHARE * self._scale * self._match_odds(result)
            self._known[result.scores] = value = (1 - _MATCH_SHARE) * self.lead(result) + for_the_match
        return value

    def _match_odds(self, result: Result) -> float:
        """From -1 for a lost match to 1 for a won one."""
        totals = [total + score for total, score in zip(self._plan.totals, result.scores, strict=True)]
        gap = self._sign * totals[self._seat] - max(self._sign * totals[seat] for seat in self._rivals)
        left = self._rounds_left(max(totals), self._plan.number)
        return tanh(_SLOPE * gap / (self._swing * sqrt(left))) if left else (gap > 0) - (gap < 0)

    def _rounds_left(self, highest: int, played: int) -> float:
        rules = self._plan.rules
        to_go = inf if rules.target is None else rules.target - highest
        by_target = 1 + 1.5 * to_go / self._swing if to_go > 0 else 0
        return min(by_target, max(0, (rules.rounds or inf) - played))
