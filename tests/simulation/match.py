"""One simulated match. Everything in it, from the game to the last lost byte, follows from the seed."""

from collections import Counter

from p2pdomino.node.host.lobby import terms_of
from p2pdomino.node.record.ledger import Ledger
from p2pdomino.rules import GAMES, Rules
from tests.rules.setups import random_rules, seatings
from tests.simulation.acts import Acts
from tests.simulation.faults import Faults
from tests.simulation.history import History
from tests.simulation.leaks import Leaks
from tests.simulation.machine import Machine
from tests.simulation.network import Network
from tests.simulation.recall import curve_work_recalled
from tests.simulation.timeline import Timeline, Violation

NAMES = ("Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")
_LAST_SECOND = 900
_PATIENCE_SECONDS = 12
_LONG_GRACE = 120


class Match:
    def __init__(self, time, terms, kinds, *, bots=0, host_seated=True, faults=0, acts=0):
        """`kinds` has one for each machine, the host's first."""
        self.time, self.terms = time, terms
        self.pace, self.rashness = 0.1, 0.0
        """The longest that a move takes; the odds of "carry on" each second."""
        self.is_finished = False
        self.transitions = set()
        self.network, self.history, self.leaks = Network(time), History(time), Leaks(self)
        self.faults = Faults(self, faults)
        self.acts = Acts(self, acts)
        self.is_warming_up = self.has_earlier_match = False
        self.machines = [
            Machine(self, name, kind, seated=host_seated or n > 0)
            for n, (name, kind) in enumerate(zip(NAMES, kinds, strict=False))
        ]
        self.founder = self.machines[0]
        self._bots = bots
        self._last_entry = 0.0

    @classmethod
    def from_seed(cls, seed, trace=None):
        time = Timeline(seed, trace)
        chance = time.chance
        game = list(GAMES)[seed % len(GAMES)]
        small_set = len(Rules.named(game).tiles) == 28
        sealed = time.odds(0.12 if small_set else 0.05)
        seats = chance.choice([n for n in (2, 3, 3, 3, 4, 4, 5, 6) if n in seatings(game)])
        rounds = chance.choice([1, 2, 2, 3] if small_set and not sealed else [1, 1, 2])
        rules = short(random_rules(game, seats, chance), rounds)
        bots = chance.choice([0, 0, 0, 0, 1, 1, 2]) % seats
        host_seated = time.odds(0.85)
        kinds = chance.choices(["person", "program"], [2, 3], k=seats - bots + (not host_seated))
        patient = time.odds(0.4)
        if len(kinds) > 1 and not sealed and not patient and time.odds(0.15):
            kinds[-1] = "bare"
        kinds += ["watcher"] * time.odds(0.15)
        clock, grace = (
            chance.choice([None, None, 0.2, 2]),
            _LONG_GRACE if patient else chance.choice([0, 1, 2, 4]),
        )
        faults = 30 if time.odds(0.1) else chance.randint(1, 8)
        acts = chance.choice([0, 0, 1, 3])
        terms = terms_of(rules, NAMES[0], sealed=sealed, turn_seconds=clock, grace_seconds=grace)
        match = cls(time, terms, kinds, bots=bots, host_seated=host_seated, faults=faults, acts=acts)
        match.pace = chance.choice([0.01, 0.05, 0.2])
        match.rashness = 0 if patient else chance.choice([0, 0, 0.4])
        match.has_earlier_match = set(kinds) == {"person"} and time.odds(0.5)
        if "bare" not in kinds and not match.has_earlier_match and time.odds(0.1):
            time.after(chance.uniform(0.02, 0.08), match.faults.in_the_lobby, chance.choice(match.machines))
        time.note("table", f"{terms}, {bots} bots, {dict(zip(NAMES, kinds, strict=False))}, {host_seated=}")
        return match

    @property
    def is_patient(self):
        """The grace time outlasts every fault, and everybody comes back: no accident may cost anything."""
        return self.terms.grace_seconds == _LONG_GRACE

    @property
    def is_deserted(self):
        """The match was played out, or all its players are gone for good: nothing is left to come back to."""
        players = [machine for machine in self.machines if machine.seated and machine.kind != "bare"]
        over = self.history.is_over or all(machine.is_done or not machine.disk.frames for machine in players)
        # A host that lost entries, and went on before whoever had them was back, has made two matches of one.
        over |= self.history.has_lost_files and self.history.has_parted
        return over and self._is_stuck and self.history.has_begun

    @property
    def needs_a_decision(self):
        """Somebody or something is gone for good, or too many have said goodbye, for waiting to be enough."""
        if self.history.is_over or not self._is_stuck:
            return False
        able = [m for m in self.machines if m.seated and not m.is_done and m.disk.secrets and m.disk.frames]
        if any((m.seated or m is self.founder) and m.kind != "bare" and m.is_gone for m in self.machines):
            return True
        if self.history.has_lost_files:
            return True
        # Without a host whose record they all have, a person who has started again is the one to decide.
        searches = (
            m.node.roles.search for m in self.machines if m.kind == "person" and m.node and not m.is_hosting
        )
        if not self.is_patient and any(search and search.returning for search in searches):
            return True
        rosters = {machine: Ledger.read(machine.disk.frames).roster for machine in able}
        keys = {m.key.public for m in able if m.key.public in rosters[m].nodes and not m.disk.secrets.left}
        return not all(roster.is_majority(keys) for roster in rosters.values())

    def observe(self, machine, effects):
        for twig in () if self.is_warming_up else self.history.observe(machine, effects):
            self._last_entry = self.time.now
            self.leaks.recorded(twig)
            self.faults.recorded(twig)
            self.acts.recorded()

    def add_latecomer(self):
        if len(self.machines) == len(NAMES) or not any(machine.is_hosting for machine in self.machines):
            return None
        self.machines.append(latecomer := Machine(self, NAMES[len(self.machines)], "late", seated=False))
        latecomer.start()
        return latecomer

    @property
    def _players(self):
        return sum(machine.seated for machine in self.machines) + self._bots

    def begin(self, terms=None):
        self.founder.open(terms or self.terms, self._players, ["random"] * self._bots)
        for machine in self.machines[1:]:
            self.time.after(self.time.chance.uniform(0, 0.1), machine.start)

    def play(self):
        if self.has_earlier_match:
            self.acts.earlier_match(self._players)
        else:
            self.begin()
        return self.play_on()

    def play_on(self):
        """Raises `Violation`. Returns a count of what came up."""
        with curve_work_recalled():
            self.time.run(_LAST_SECOND, lambda: self.is_finished)
            if not self.is_finished:
                waiting = [machine for machine in self.machines if machine.process or not machine.is_done]
                raise Violation("no end", f"the faults stopped long ago, and {waiting} are still at it")
            self.history.check()
            untouched = self.is_patient and self.history.check_nothing_lost(self.terms)
        kinds = Counter(type(twig.entry).__struct_config__.tag for twig in self.history.twigs.values())
        ending = (
            "played out"
            if self.history.is_over or self.history.was_played_out
            else f"given up, {self._why_given_up()}"
        )
        deal = "sealed" if self.terms.sealed else "commit-reveal"
        kinds["held to no loss at all"] = untouched
        kinds.update(f"{state.__name__} {cause.value}" for state, cause in self.transitions)
        return (
            self.faults.struck
            + self.acts.done
            + kinds
            + Counter([ending, deal, *self.history.corners(self.machines)])
        )

    def _why_given_up(self):
        players = [machine for machine in self.machines if machine.seated and machine.kind != "bare"]
        if all(machine.went_home for machine in players):
            return "since every player with a key went home for good"
        if not self.history.was_announced:
            return "since the host went before any player had heard that the match began"
        if self.history.has_lost_files:
            return "after a full disk lost a record or a key"
        if all(machine.went_home or not machine.disk.frames for machine in players):
            return "since nobody who came back had the record's first entry"
        return "for another reason"

    @property
    def _is_stuck(self):
        patience = 2 if self.history.is_over else _PATIENCE_SECONDS
        return self.time.now > max(self._last_entry, self.faults.calm_from) + patience


def short(rules, rounds):
    """It is the faults that take the time, and not the tiles."""
    rules = rules.changed(rounds=rounds)
    return rules if len(rules.tiles) <= 28 else rules.changed(hand_size=4)
