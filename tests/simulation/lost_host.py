"""A standard table of three or more machines, whose host dies for good, or is said to have."""

from collections import Counter
from unittest.mock import patch

from msgspec.structs import replace

from p2pdomino.node import inputs
from p2pdomino.node.host.lobby import terms_of
from p2pdomino.rules import GAMES
from p2pdomino.wire import entries
from tests.rules.setups import random_rules, seatings
from tests.simulation.match import Match, short
from tests.simulation.timeline import Timeline, Violation


class LostHost(Match):
    def __init__(self, seed, trace=None):
        time = Timeline(seed, trace)
        chance, game = time.chance, list(GAMES)[seed % len(GAMES)]
        if max(seatings(game)) < 3:
            game = "classic"
        seats = chance.choice([n for n in (3, 3, 4, 5, 6) if n in seatings(game)])
        host_seated = time.odds(0.8)
        bots = chance.randint(0, min(1, seats - 2 - host_seated))
        kinds = chance.choices(["person", "program"], k=seats - bots + (not host_seated))
        terms = terms_of(
            short(random_rules(game, seats, chance), chance.choice([1, 2])),
            "Ann",
            sealed=False,
            turn_seconds=chance.choice([None, None, 2]),
            grace_seconds=chance.choice([0, 2, 30]),
        )
        super().__init__(time, terms, kinds, bots=bots, host_seated=host_seated)
        self._deaths = 1 + (len(kinds) >= 5 and time.odds(0.5))
        self._countdown = chance.randint(1, 60)

    def observe(self, machine, effects):
        known = len(self.history.twigs)
        super().observe(machine, effects)
        if not self._deaths or not machine.is_hosting or machine.is_done or not self._is_settled(machine):
            return
        self._countdown -= len(self.history.twigs) - known
        if self._countdown <= 0:
            self._deaths, self._countdown = self._deaths - 1, self.time.chance.randint(1, 20)
            self.faults.struck["host died"] += 1
            machine.is_done = machine.went_home = True
            if self.time.odds(0.5):
                machine.process.fuse = self.time.chance.randrange(12), True
            else:
                self.time.after(self.pace * self.time.chance.random(), self._kill, machine)

    def play(self):
        tally = super().play()
        twigs = self.history.twigs.values()
        dealt = {twig.shuffle for twig in twigs if isinstance(twig.entry, entries.Dealt)}
        for twig in twigs:
            if isinstance(twig.entry, entries.Void) and twig.shuffle in dealt:
                raise Violation("lost round", f"{twig.author} recorded {twig}, though all the others stayed")
        if not self.history.was_played_out and self.history.was_announced:
            raise Violation("lost round", "the match was given up, though all the others stayed")
        return tally + Counter({"shuffled again, before any tile was dealt": tally["void"]})

    def _is_settled(self, host):
        """Every other machine has heard of the match, and of this host and its shares."""
        ledger = host.node.host.ledger
        split = ledger and ledger.round and ledger.round.split
        return ledger and all(
            other.node
            and other.node.guest.ledger
            and (
                host is self.founder or not split or (split.host == host.key.public and _holds(other, split))
            )
            for other in self.machines
            if other is not host and not other.is_done
        )

    @staticmethod
    def _kill(machine):
        if machine.process:
            machine.crash(power_cut=True)


def _holds(machine, split):
    return any(machine.node.identity.share_of(split))


class Usurped(LostHost):
    """The host is cut off for less than the grace time. An altered guest takes over, and asks for shares."""

    def __init__(self, seed, trace=None):
        super().__init__(seed, trace)
        self.terms, self._deaths, self.pace = replace(self.terms, grace_seconds=30), 0, 2
        self.time.after(self.time.chance.uniform(0.3, 2), self._cut_the_host_off)

    def play(self):
        return Match.play(self)

    def _cut_the_host_off(self):
        self.network.splits.append(split := ([self.founder], self.machines[1:]))
        self.time.after(4.5, self._stage, self.time.chance.choice(self.machines[1:]))
        self.time.after(10, self.network.splits.remove, split)

    def _stage(self, machine):
        if not (machine.node and machine.node.roles.search and machine.node.guest.ledger.round):
            return
        node = machine.node

        def take_over_and_ask(_):
            node.roles._take_over(asked=False)
            # It never records the void that it owes, and so says that it is seedless.
            playing = node.host.phase
            playing.referee.next_entry, status = lambda: None, playing.status
            playing.status = lambda told: replace(status(told), seedless=True)
            self.time.after(3, delattr, playing.referee, "next_entry")

        with patch.object(node, "_take", take_over_and_ask):
            machine.process.call(inputs.Tick())
        self.faults.struck["staged"] += 1
