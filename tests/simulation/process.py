"""One run of the program on a machine: a real node, whose effects are carried out until it ends or dies."""

from p2pdomino.table.effects import Close, Dial, End, Keep, Send, Tell, Think, Wake, World, Write
from p2pdomino.table.node import Node
from p2pdomino.table.roles import Manner


class Process:
    def __init__(self, machine, keepsake, record):
        self.machine, self._time, self._match = machine, machine.time, machine.match
        self.listens = machine.kind != "watcher"
        self.sockets = {}
        self._last_host = None
        self.fuse = None
        """A crash to come: after how many more effects, and whether the power goes too."""
        self.node = Node(
            keepsake,
            World(self._time.chance.randbytes, self._time.now, self._match.leaks.dealer_for(machine)),
            Manner(
                machine.address.port if self.listens else None, not machine.seated, machine.kind == "person"
            ),
            record,
        )
        self._time.after(self._time.chance.uniform(0, self._match.tick), self._tick)

    @property
    def is_running(self):
        return self.machine.process is self

    @property
    def half(self):
        """Itself, and the players that it has with it as their host."""
        players = (peer.key for peer in self._last_host.room.seated.values() if peer.key)
        return frozenset([self.machine.key.public, *players])

    def accepted(self, link, ip):
        self.call(self.node.accepted, link, ip)

    def received(self, link, data):
        self.call(self.node.received, link, data)

    def closed(self, link):
        self.call(self.node.closed, link)

    def when_awake(self, action, *args):
        if self.machine.is_awake:
            action(*args)
        elif self.is_running:
            self._time.after(self._match.tick, self.when_awake, action, *args)

    def later(self, seconds, action, *args):
        self._time.after(seconds, self.when_awake, self.call, action, *args)

    def call(self, action, *args):
        if not self.is_running:
            return
        effects = self.node.run(self._time.now, action, *args)
        self._last_host = self.node.host or self._last_host
        if effects:
            self._match.observe(self.machine, effects)
        for effect in effects:
            if self.fuse is not None and self._burns_down(effect):
                return
            self._perform(effect)

    def _tick(self):
        if self.is_running:
            self._time.after(self._match.tick, self._tick)
            if self.machine.is_awake:
                self.call(self.node.tick)

    def _burns_down(self, effect):
        left, power_cut = self.fuse
        self.fuse = left - 1, power_cut
        if left:
            return False
        if isinstance(effect, Write):
            self.machine.disk.tear(effect.start, effect.frames, self._time.chance)
        self.machine.crash(power_cut=power_cut)
        return True

    def _perform(self, effect):
        machine = self.machine
        match effect:
            case Send(link, frames):
                if socket := self.sockets.get(link):
                    self._match.leaks.sent(machine, socket.far_machine, frames)
                    socket.send(b"".join(frames))
            case Tell(event):
                machine.hear(event)
            case Write(_, start, frames, flush):
                machine.disk.write(start, frames, flush=flush)
                self._match.history.written(machine, frames)
            case Keep(keepsake):
                machine.disk.keep(keepsake)
            case Dial(link, address):
                self._match.network.dial(self, link, address)
            case Close(link):
                if socket := self.sockets.get(link):
                    socket.close()
            case Wake():
                self.later(0.003, self.node.tick)
            case Think(ticket, _, view):
                self.later(
                    machine.pause(), self.node.thought, ticket, self._time.chance.choice(view.legal_moves)
                )
            case End(error):
                machine.ended(error)
