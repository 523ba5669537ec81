"""One run of the program on a machine: a real node, and the ports that it is driven through until it dies."""

import math

from p2pdomino.node import inputs
from p2pdomino.node.effects import perform


class Killed(Exception):
    pass


class Process:
    """A subclass has the disk and the listeners: `observe`, `apply`, `tell` and `tell_page`."""

    def __init__(self, machine, network, node):
        self.machine, self._network, self._time, self.node = machine, network, machine.time, node
        self.listens = node.options.port is not None
        self.sockets = {}
        self.fuse = None
        """A crash to come: after how many more effects, and whether the power goes too."""
        self._tick_at = math.inf

    @property
    def is_running(self):
        return self.machine.process is self

    def accepted(self, link, ip):
        self.call(inputs.Accepted(link, ip))

    def received(self, link, data):
        answer = self.node.answer_heartbeat(self._time.now, link, data) if self.is_running else None
        if answer is None:
            self.call(inputs.Received(link, data))
        elif answer and (socket := self.sockets.get(link)):
            socket.send(b"".join(answer))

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
        host = self.node.host
        batch = self.node.run(self._time.now, happened)
        self.observe(batch.for_disk, self.node.host or host)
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

    def send(self, link, frames):
        self._burn()
        if socket := self.sockets.get(link):
            socket.send(b"".join(frames))

    def dial(self, link, address):
        self._network.dial(self, link, address)

    def close(self, link):
        if socket := self.sockets.get(link):
            socket.close()

    def discover(self, table):
        for other in list(self._network.machines.values()):
            findable = other.node and (other.node.host or (other.node.roles.search and other.process.listens))
            if findable and self._network.reaches(self.machine, other) and self._time.odds(0.8):
                self.later(0.8, inputs.Discovered(other.address))

    def ask_bot(self, ticket, level, view):
        self.later(self.machine.pause(), inputs.BotMoved(ticket, self._time.chance.choice(view.legal_moves)))

    def end(self, error):
        self.machine.ended(error)
