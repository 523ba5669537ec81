"""Who wins a round that nobody can finish."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from p2pdomino.i18n import Phrase, phrase, sentences
from p2pdomino.i18n import rulebook as say
from p2pdomino.rules import phrases as scores
from p2pdomino.rules.tiles import Tile

Teams = tuple[tuple[int, ...], ...]
# Each hand, each team's hands together, the blocker's and the next player's alone, or none at all.
Compared = Literal["player", "team", "next", "nobody"]

_VERDICTS = {
    "player": phrase("It is blocked: no tile fits, and the lightest hand wins."),
    "team": phrase("It is blocked: no tile fits, and the team with fewer pips wins."),
    "next": phrase("It is blocked: the lighter of the blocker and the next player wins."),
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
        by_player = (
            phrase("Then the lightest hand wins for its team.")
            if teams
            else phrase("Then the lightest hand wins.")
        )
        decided = sentences(self.when, say.COMPARED.get(self.compared, by_player))
        yield say.OURS.format(rule=decided) if self.ours else decided
        if self.compared != "nobody":
            tied = sentences(
                phrase("Between equally light opponents, the lightest single tile wins.")
                if self.lightest_tile
                else None,
                say.TIES[self.tie],
            )
            yield say.OURS.format(rule=tied) if self.tie in ("shared", "shuffler") else tied
