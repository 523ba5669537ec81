"""What goes wrong, and when: mostly just as a host records something, and often on top of the last fault."""

from collections import Counter

from p2pdomino.wire import commands, entries

_LAST_SECOND = 40
# The rare entries are the delicate moments.
_ODDS = {
    entries.Match: 0.03,
    entries.Moved: 0.03,
    entries.Stepped: 0.04,
    entries.TakeOver: 0.5,
    entries.HandOver: 0.5,
}
_OTHER_ODDS = 0.15


class Faults:
    def __init__(self, match, count):
        self._match, self._time, self._chance = match, match.time, match.time.chance
        self._left = count
        self.calm_from = 0.0
        self.morning = 0.0
        """After everybody has stopped, nobody starts again before this."""
        self.struck = Counter()
        kinds = [self.drop, self.half_open, self.lag, self.split, self.sleep, self.crash, self.leave]
        kinds += [self.full_disk, self.new_address, self.night]
        # A seed that leans on a few kinds gets deeper into them than one that spreads evenly.
        self._kinds = [*kinds, self.split, self.crash, *self._chance.choices(kinds, k=2) * 3]

    def in_the_lobby(self, machine):
        self.struck["lobby"] += 1
        self._chance.choice([self.drop, self.half_open, self.lag, self.split, self.sleep])(machine)

    def recorded(self, twig):
        if self._time.odds(_ODDS.get(type(twig.entry), _OTHER_ODDS)):
            self._strike(twig.author)

    def drop(self, machine):
        for socket in self._some_sockets(machine):
            socket.bytes_left = self._chance.randrange(400)

    def half_open(self, machine):
        for socket in self._some_sockets(machine):
            self._time.note("fault", f"the line from {machine} to {socket.far_machine} is half open")
            near, far = self._chance.choice([(True, False), (False, True), (False, False)])
            socket.sever(near_notices=near, far_notices=far)

    def lag(self, machine):
        lags, most = self._match.network.lags, self._chance.choice([0.2, 1, 4])
        lags.append(most)
        self._for_a_while(f"delays of up to {most} s", lags.remove, most)

    def split(self, machine):
        network = self._match.network
        others = [other for other in self._match.machines if other is not machine]
        self._chance.shuffle(others)
        size = self._chance.randint(0, len(others) // 2)
        here, there = [machine, *others[:size]], others[size:]
        if len(there) > 1 and self._time.odds(0.25):
            there.pop()  # It still reaches both sides.
        network.splits.append((here, there))
        self._for_a_while(f"a split between {here} and {there}", network.splits.remove, (here, there))

    def sleep(self, machine):
        def wake(process):
            machine.is_awake |= machine.process is process

        machine.is_awake = False
        self._for_a_while(f"{machine} sleeps", wake, machine.process)

    def crash(self, machine):
        self._stay_away(machine)
        power_cut = self._time.odds(0.5)
        if machine.node is None:
            self._time.after(0, lambda: machine.process and machine.crash(power_cut=power_cut))
        else:
            machine.process.fuse = self._chance.randrange(12), power_cut

    def leave(self, machine):
        if process := machine.node and machine.process:
            self._time.note("fault", f"{machine} quits")
            self._stay_away(machine)
            self._match.history.walked_out.add(machine.name)
            process.later(self._chance.uniform(0, 0.03), commands.Leave())
            if self._time.odds(0.15):
                self._time.after(0, self.drop if self._time.odds(0.5) else self.crash, machine)

    def full_disk(self, machine):
        machine.disk.fill()
        self._for_a_while(f"{machine}'s disk is full", machine.disk.make_room)
        if self._time.odds(0.4):
            self._time.after(self._chance.uniform(0, 1), lambda: machine.process and self.crash(machine))

    def new_address(self, machine):
        machine.address = self._match.network.lease(machine)
        self._time.note("fault", f"{machine} moves to {machine.address}")
        for socket in list(machine.process.sockets.values()):
            socket.sever(near_notices=self._time.odds(0.3), far_notices=False)
        self.calm_from = max(self.calm_from, self._time.now + 5)

    def dusk(self):
        self.morning = self._time.now + 3
        self.calm_from = max(self.calm_from, self.morning + 15)

    def night(self, _):
        """Everybody stops within a second, some by pulling the plug, and comes back in any order."""
        self._time.note("fault", "everybody stops")
        self.dusk()
        spread = self._chance.choice([0.02, 1])
        for machine in self._match.machines:
            self._time.after(self._chance.uniform(0, spread), self._stop, machine)

    def _stop(self, machine):
        if machine.node and machine.is_awake and self._time.odds(0.85):
            machine.process.call(commands.Leave())
        elif machine.process:
            machine.crash(power_cut=self._time.odds(0.5))

    def _strike(self, host=None):
        running = [machine for machine in self._match.machines if machine.process and machine.is_awake]
        if not self._left or not running or self._time.now > _LAST_SECOND:
            return
        self._left -= 1
        hosts = [host] if host else [machine for machine in running if machine.is_hosting]
        kind = self._chance.choice(self._kinds)
        self.struck[kind.__name__] += 1
        self.calm_from = max(self.calm_from, self._time.now)
        kind(self._chance.choice(hosts if hosts and self._time.odds(0.55) else running))
        if self._time.odds(0.5):
            self._time.after(self._chance.uniform(0, 6), self._strike)

    def _some_sockets(self, machine):
        sockets = list(machine.process.sockets.values()) if machine.process else []
        return sockets if self._time.odds(0.4) else self._chance.sample(sockets, min(1, len(sockets)))

    def _stay_away(self, machine):
        machine.stays_away = self._a_while()
        if machine.process and not self._match.is_patient and self._time.odds(0.1):
            self._time.note("fault", f"{machine} will not be back")
            machine.is_done = machine.went_home = True

    def _a_while(self):
        seconds = self._chance.uniform(0.05, self._chance.choice([2, 6, 10]))
        self.calm_from = max(self.calm_from, self._time.now + seconds)
        return seconds

    def _for_a_while(self, what, undo, *args):
        seconds = self._a_while()
        self._time.note("fault", f"{what}, for {seconds:.1f} s")
        self._time.after(seconds, undo, *args)
