"""What people do on purpose, at any moment: pause, adjourn, come late, end early, and change the game."""

from collections import Counter

from msgspec.structs import replace

from p2pdomino.rules import Rules
from p2pdomino.wire import commands

_LAST_SECOND = 40


class Acts:
    def __init__(self, match, acts):
        self._match, self._time, self._chance = match, match.time, match.time.chance
        self._left = acts
        self.done = Counter()

    def recorded(self):
        if self._left and self._time.now < _LAST_SECOND and self._time.odds(0.05):
            self._left -= 1
            act = self._chance.choice(
                [self.pause, self.pause, self.adjourn, self.late, self.late, self.end_early]
            )
            self._time.after(self._chance.uniform(0, 0.05), self._do, act)

    def earlier_match(self, players):
        """Another game, which the host ends at once, and changes for the one that is then checked."""
        match, host = self._match, self._match.founder
        other = replace(match.terms, game="spinner", rules=Rules.named("spinner").house, sealed=False)
        match.is_warming_up = True
        match.begin(other)
        self._time.run(5, lambda: all(m.node and m.node.guest.ledger for m in match.machines))
        host.process.call(commands.EndMatch())
        self._time.run(10, lambda: all(m.node.guest.is_over for m in match.machines))
        host.process.call(commands.Change(match.terms.game, match.terms.rules, match.terms.sealed))
        host.process.call(commands.Swap(0, self._chance.randrange(players)))
        self._time.run(self._time.now + 0.2)
        for machine in match.machines:
            machine.disk.write(0, (), flush=True)
        match.is_warming_up = False
        host.process.call(commands.Start())
        self.done["changed game"] += 1

    def pause(self, machine):
        machine.process.call(commands.Pause())
        seconds = self._chance.uniform(0.1, 8)
        self._match.faults.calm_from = max(self._match.faults.calm_from, self._time.now + seconds)
        self._time.after(seconds, self._unpause)

    def adjourn(self, machine):
        if machine.is_hosting:
            self._match.faults.dusk()
        self._as_host(machine, commands.Adjourn())

    def end_early(self, machine):
        self._as_host(machine, commands.EndMatch())

    def late(self, machine):
        if latecomer := self._match.add_latecomer():
            for seconds in (0.2, 1, 3, 6):
                self._time.after(seconds, self._offer_a_seat, latecomer)

    def _do(self, act):
        running = [machine for machine in self._match.machines if machine.node and machine.is_awake]
        hosts = [machine for machine in running if machine.is_hosting]
        if running and not self._match.history.is_over:
            machine = self._chance.choice(hosts if hosts and self._time.odds(0.7) else running)
            self._time.note(machine.name, act.__name__)
            self.done[act.__name__] += 1
            act(machine)

    def _as_host(self, machine, act):
        """Anybody may try. For all but the host it must come to nothing."""
        machine.owed_refusal = (
            None if machine.is_hosting or machine.node.guest.own.is_appointed else "not_hosting"
        )
        machine.process.call(act)
        machine.check_refused()

    def _unpause(self):
        """Whoever is there, until somebody has been heard."""
        running = [machine for machine in self._match.machines if machine.node and machine.is_awake]
        for machine in running:
            if machine.node.guest.host_status.status.paused and machine.process:
                machine.process.call(commands.Unpause())
        if not self._match.history.is_over:
            self._time.after(2, self._unpause)

    def _offer_a_seat(self, latecomer):
        for machine in self._match.machines:
            if machine.node and machine.is_awake and (ledger := machine.node.guest.ledger):
                seats = ledger.roster.open_seats
                if self._match.is_patient:
                    seats = [seat for seat in seats if ledger.roster.seats[seat].bot]
                self._as_host(machine, commands.GiveSeat(latecomer.name, self._chance.choice(seats or [0])))
