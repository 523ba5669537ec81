"""A match: rounds, one after another, until the rounds run out or the target is reached."""

from operator import add

from p2pdomino.errors import BadInput
from p2pdomino.i18n import phrase
from p2pdomino.rules.play.dealing import Seed
from p2pdomino.rules.play.plan import Plan, plan_round
from p2pdomino.rules.play.round import Round
from p2pdomino.rules.result import Carry, Result
from p2pdomino.rules.ruleset import Rules


class Match:
    """Keeps the totals. `deal()` a round, play it out, and `add` its result, until the match is `over`."""

    def __init__(self, rules: Rules | str, players: int, seed: Seed = None) -> None:
        self.rules = Rules.of(rules)
        self.rules.check_players(players)
        self.totals = (0,) * players
        self.players = len(self.totals)
        self.results: tuple[Result, ...] = ()
        self._seed = seed
        self.carry = Carry()

    @property
    def number(self) -> int:
        """The round that is being played, or is about to be, from 1. Once the match is over, its last."""
        return len(self.results) + (not self.over)

    @property
    def over(self) -> bool:
        target = self.rules.target
        return len(self.results) == self.rules.rounds or (target is not None and max(self.totals) >= target)

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats with the best total, once the match is over."""
        return self.leaders if self.over else ()

    @property
    def leaders(self) -> tuple[int, ...]:
        """The seats with the best total so far."""
        best = min(self.totals) if self.rules.lowest_wins else max(self.totals)
        return tuple(seat for seat, total in enumerate(self.totals) if total == best)

    @property
    def has_room(self) -> bool:
        """Whether one more player can be dealt in. Never in teams, which would have to change."""
        sizes = (self.players, self.players + 1)
        return all(size in self.rules.players and len(self.rules.teams(size)) == size for size in sizes)

    def deal_in(self) -> None:
        """Add a seat from the next round on. It starts with the worst total."""
        self.totals += (max(self.totals) if self.rules.lowest_wins else min(self.totals),)
        self.players += 1

    def plan(self) -> Plan:
        """All that is public about the next round before its shuffle."""
        self._check_not_over()
        return plan_round(self.rules, self.number, self.totals, self.carry)

    def deal(self) -> Round:
        """The next round, shuffled from the match's seed."""
        return Round.shuffled(self.plan(), self._seed)

    def add(self, result: Result | None) -> None:
        self._check_not_over()
        if result is None:
            raise BadInput(phrase("That round is not over yet."))
        if len(result.scores) != self.players:
            wrong = phrase("That round had {had} players, and this match has {has}.")
            raise BadInput(wrong.format(had=len(result.scores), has=self.players))
        self.results += (result,)
        if result.winners and self.rules.parts.finish.wipes(self.totals, result.winners):
            self.carry, self.totals = Carry(result, wiped=self.totals), (0,) * self.players
        else:
            self.carry = Carry(result, ties=0 if result.winners else self.carry.ties + 1)
            self.totals = tuple(map(add, self.totals, result.scores))

    def _check_not_over(self) -> None:
        if self.over:
            raise BadInput(phrase("The match is over."))
