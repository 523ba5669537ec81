"""Who wins a round that nobody can finish."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from p2pdomino.phrases import Phrase, scores, sentences
from p2pdomino.phrases import rulebook as say
from p2pdomino.rules.tiles import Tile

Teams = tuple[tuple[int, ...], ...]
# Each hand, each team's hands together, the blocker's and the next player's alone, or none at all.
Compared = Literal["player", "team", "next", "nobody"]

_VERDICTS = {
    "player": scores.LIGHTEST_HAND_WINS,
    "team": scores.LIGHTER_TEAM_WINS,
    "next": scores.BLOCKER_OR_NEXT_WINS,
    "nobody": scores.NOTHING_COUNTED,
}


class Blocking(NamedTuple):
    """The part of a game that picks the winners of a blocked round. The blocker laid its last tile."""

    when: Phrase  # when a round is blocked, as the game's layout and drawing make true
    tie: Literal["shared", "nobody", "shuffler", "blocker"] = "nobody"
    lightest_tile: bool = False  # tried before `tie`
    compared: Compared = "player"
    ours: bool = False  # the rule sheet does not say when a round is blocked

    @property
    def verdict(self) -> Phrase:
        return _VERDICTS[self.compared]

    def lightest(
        self, hands: Sequence[Sequence[Tile]], costs: Sequence[int], teams: Teams, starter: int, blocker: int
    ) -> list[int]:
        """The seats whose hands win the round for their teams."""
        players = len(hands)
        sides = self.sides(teams, players, blocker)
        best: list[tuple[int, ...]] = []
        least = 0
        for side in sides:
            total = 0
            for seat in side:
                total += costs[seat]
            if not best or total < least:
                best, least = [side], total
            elif total == least:
                best.append(side)
        if len(best) > 1 and self.lightest_tile:
            lightest = {side: min(tile.weight for seat in side for tile in hands[seat]) for side in best}
            best = [side for side in best if lightest[side] == min(lightest.values())]
        if len(best) > 1 and len({side[0] % len(teams) for side in best}) > 1:
            if self.tie == "shuffler":
                best = [min(best, key=lambda side: (side[0] - starter) % players)]
            elif self.tie == "blocker":
                best = [side for side in best if side[0] in teams[blocker % len(teams)]]
            elif self.tie == "nobody":
                best = []
        return [seat for side in best for seat in side]

    def sides(self, teams: Teams, players: int, blocker: int) -> Sequence[tuple[int, ...]]:
        """The hands that are weighed against each other."""
        match self.compared:
            case "team":
                return teams
            case "player":
                return [(seat,) for seat in range(players)]
            case "next":
                return [(blocker,), ((blocker + 1) % players,)]
            case "nobody":
                return ()

    def clauses(self, teams: bool) -> Iterable[Phrase]:
        by_player = say.LIGHTEST_HAND_FOR_TEAM if teams else say.LIGHTEST_HAND
        decided = sentences(self.when, say.COMPARED.get(self.compared, by_player))
        yield say.OURS(rule=decided) if self.ours else decided
        if self.compared != "nobody":
            tied = sentences(say.TIE_TO_LIGHTEST_TILE if self.lightest_tile else None, say.TIES[self.tie])
            yield say.OURS(rule=tied) if self.tie in ("shared", "shuffler") else tied
