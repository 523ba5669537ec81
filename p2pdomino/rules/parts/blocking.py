"""Who wins a round that nobody can finish."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from p2pdomino.i18n import Phrase, phrase, sentences
from p2pdomino.rules.phrases import NOTHING_COUNTED, our_decision
from p2pdomino.rules.tiles import Tile

Teams = tuple[tuple[int, ...], ...]
# Each hand, each team's hands together, the blocker's and the next player's alone, or none at all.
Compared = Literal["player", "team", "next", "nobody"]

_COMPARED = {
    "player": phrase("Then the lightest hand wins."),
    "team": phrase("Then the team with fewer pips wins."),
    "next": phrase(
        "Then the blocker, who laid the last tile, compares hands with the next player alone, and the lighter"
        " wins for their team."
    ),
    "nobody": phrase("Then nobody scores. Hands are never counted."),
}
_TIES = {
    "shared": phrase("If opponents tie on that, the win is shared."),
    "nobody": phrase("If opponents tie on that, nobody wins or scores."),
    "blocker": phrase("If opponents tie on that, the team that laid the last tile wins."),
    "shuffler": phrase(
        "If opponents tie on that, the first in playing order wins, counting from the shuffler."
    ),
}
_VERDICTS = {
    "player": phrase("It is blocked: no tile fits, and the lightest hand wins."),
    "team": phrase("It is blocked: no tile fits, and the team with fewer pips wins."),
    "next": phrase("It is blocked: the lighter of the blocker and the next player wins."),
    "nobody": NOTHING_COUNTED,
}


class Blocking(NamedTuple):
    """The part of a game that picks the winners of a blocked round. The blocker laid its last tile."""

    when: Phrase = phrase("The round is blocked when nobody can play.")  # true of its layout and drawing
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
        winner = _COMPARED[self.compared]
        if teams and self.compared == "player":
            winner = phrase("Then the lightest hand wins for its team.")
        decided = sentences(self.when, winner)
        yield our_decision(decided) if self.ours else decided
        if self.compared != "nobody":
            by_tile = phrase("Between equally light opponents, the lightest single tile wins.")
            tied = sentences(by_tile if self.lightest_tile else None, _TIES[self.tie])
            yield our_decision(tied) if self.tie in ("shared", "shuffler") else tied
