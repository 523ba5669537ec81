"""One run of the program on a machine: a real node, and the ports that it is driven through until it dies."""

import math

from p2pdomino.table import inputs
from p2pdomino.table.effects import Write, perform
from p2pdomino.table.identity import Manner
from p2pdomino.table.node import Node
from p2pdomino.table.world import World


class Killed(Exception):
    pass


class Process:
    def __init__(self, machine, secrets, record):
        self.machine, self._time, self._match = machine, machine.time, machine.match
        self.listens = machine.kind != "watcher"
        self.sockets = {}
        self.half = frozenset([machine.key.public])
        """Itself, and the players that it has with it as their host."""
        self.fuse = None
        """A crash to come: after how many more effects, and whether the power goes too."""
        self._tick_at = math.inf
        late = machine.kind == "late"
        port = machine.address.port if self.listens else None
        self.node = Node(
            secrets,
            World(self._time.chance.randbytes, self._time.now, self._match.leaks.dealer_for(machine)),
            Manner(port, not (machine.seated or late), machine.kind == "person", wait=late),
            record,
        )
        roles, become = self.node.roles, self.node.roles._become

        def counted(cause, state):
            self._match.transitions.add((type(roles.state), cause))
            become(cause, state)

        roles._become = counted

    @property
    def is_running(self):
        return self.machine.process is self

    def accepted(self, link, ip):
        self.call(inputs.Accepted(link, ip))

    def received(self, link, data):
        self.call(inputs.Received(link, data))

    def closed(self, link):
        self.call(inputs.HungUp(link))

    def when_awake(self, action, *args):
        if self.machine.is_awake:
            action(*args)
        elif self.is_running:
            self._time.after(0.2, self.when_awake, action, *args)

    def later(self, seconds, happened):
        self._time.after(seconds, self.when_awake, self.call, happened)

    def call(self, happened):
        if not self.is_running:
            return
        node, host = self.node, self.node.host
        batch = node.run(self._time.now, happened)
        if batch.for_disk and (host := node.host or host) and host.peers.by_link:
            players = (peer.key for peer in host.peers.seated.values() if peer.key)
            self.half = frozenset([self.machine.key.public, *players])
        self._match.observe(self.machine, batch.for_disk)
        try:
            perform(batch.store(self), self)
        except Killed:
            self.machine.crash(power_cut=self.fuse[1])
        self._plan_tick()

    def _plan_tick(self):
        if (due := self.node.next_tick) < self._tick_at:
            self._tick_at = due
            self._time.after(max(0, due - self._time.now), self.when_awake, self._tick, due)

    def _tick(self, due):
        if due == self._tick_at:
            self._tick_at = math.inf
            if due >= self.node.next_tick or self._time.now >= self.node.next_tick:
                self.call(inputs.Tick())
            else:
                self._plan_tick()

    def _burn(self):
        if self.fuse is not None:
            self.fuse = self.fuse[0] - 1, self.fuse[1]
            if self.fuse[0] < 0:
                raise Killed

    def apply(self, effects):
        disk = self.machine.disk
        # As on a real disk, the seat file is saved after the record.
        for effect in sorted(effects, key=lambda effect: type(effect) is not Write):
            if self.fuse and not self.fuse[0] and type(effect) is Write:
                disk.tear(effect.start, effect.frames, self._time.chance)
            self._burn()
            if type(effect) is Write:
                disk.write(effect.start, effect.frames, flush=effect.flush)
                self._match.history.written(self.machine, () if self._match.is_warming_up else effect.frames)
            else:
                disk.keep(effect.secrets)
        return []

    def send(self, link, frames):
        self._burn()
        self._match.history.check_stored(self.machine, frames)
        if socket := self.sockets.get(link):
            self._match.leaks.sent(
                self.machine, socket.far_machine, () if self._match.is_warming_up else frames
            )
            socket.send(b"".join(frames))

    def dial(self, link, address):
        self._match.network.dial(self, link, address)

    def close(self, link):
        if socket := self.sockets.get(link):
            socket.close()

    def discover(self, table):
        for other in self._match.machines:
            findable = other.is_hosting or (other.node and other.node.roles.search and other.process.listens)
            if findable and self._match.network.reaches(self.machine, other) and self._time.odds(0.8):
                self.later(0.8, inputs.Discovered(other.address))

    def think(self, ticket, level, view):
        self.later(self.machine.pause(), inputs.Thought(ticket, self._time.chance.choice(view.legal_moves)))

    def tell(self, event):
        self._burn()
        self.machine.hear(event)

    def end(self, error):
        self.machine.ended(error)
