"""Who wins a round that nobody can finish."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from p2pdomino.phrases import Phrase, sentences
from p2pdomino.phrases import rulebook as say
from p2pdomino.rules.tiles import Tile

Teams = tuple[tuple[int, ...], ...]


class Blocking(NamedTuple):
    """The part of a game that picks the winners of a blocked round."""

    when: Phrase  # when a round is blocked, as the game's layout and drawing make true
    tie: Literal["shared", "nobody", "shuffler"]
    lightest_tile: bool = False  # tried before `tie`
    by_team: bool = False

    def winners(
        self, hands: Sequence[Sequence[Tile]], costs: Sequence[int], teams: Teams, starter: int
    ) -> tuple[int, ...]:
        players = len(hands)
        sides = teams if self.by_team else [(seat,) for seat in range(players)]
        totals = [sum(map(costs.__getitem__, side)) for side in sides]
        least = min(totals)
        best = [side for side, total in zip(sides, totals, strict=True) if total == least]
        if self.lightest_tile:
            lightest = {side: min(tile.weight for seat in side for tile in hands[seat]) for side in best}
            best = [side for side in best if lightest[side] == min(lightest.values())]
        if self.tie == "shuffler":
            best = [min(best, key=lambda side: (side[0] - starter) % players)]
        winning = {teams[side[0] % len(teams)] for side in best}
        if len(winning) > 1 and self.tie == "nobody":
            return ()
        return tuple(sorted(sum(winning, ())))

    def clauses(self, teams: bool) -> Iterable[Phrase]:
        lightest = say.LIGHTEST_HAND_FOR_TEAM if teams else say.LIGHTEST_HAND
        yield sentences(self.when, say.LIGHTER_TEAM if self.by_team else lightest)
        tied = sentences(say.TIE_TO_LIGHTEST_TILE if self.lightest_tile else None, say.TIES[self.tie])
        yield tied if self.tie == "nobody" else say.OURS(rule=tied)
