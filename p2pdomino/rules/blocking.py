"""Who wins a round that nobody can finish."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from p2pdomino.rules.phrases import OURS
from p2pdomino.rules.tiles import Tile

Teams = tuple[tuple[int, ...], ...]


class Blocking(NamedTuple):
    """The part of a game that picks the winners of a blocked round."""

    when: str  # ends the sentence "The round is blocked ...", as the game's layout and drawing make true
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

    def clauses(self, teams: bool) -> Iterable[str]:
        if self.by_team:
            wins, equals = "the team with fewer pips wins", "equal teams"
        elif teams:
            wins, equals = "the lightest hand wins for its team", "equally light opponents"
        else:
            wins, equals = "the lightest hand wins", "equal hands"
        yield f"The round is blocked {self.when}. Then {wins}."
        tied = {
            "shared": f"the win is shared {OURS}",
            "nobody": "nobody wins or scores",
            "shuffler": f"the first in playing order wins, counting from the shuffler {OURS}",
        }[self.tie]
        if self.lightest_tile:
            yield f"Between {equals}, the lightest single tile wins. If those are equal too, {tied}."
        else:
            yield f"Between {equals}, {tied}."


NOTHING_FITS = "as soon as no unplayed tile fits an end"
NOBODY_CAN = "when nobody can play"
