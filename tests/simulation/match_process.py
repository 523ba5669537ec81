"""A process in a simulated match, with every write and every frame shown to the checks."""

from p2pdomino.node.context import NodeContext
from p2pdomino.node.effects import Keep, Write
from p2pdomino.node.identity import NodeOptions
from p2pdomino.node.node import Node
from tests.simulation.process import Process


class MatchProcess(Process):
    def __init__(self, machine, secrets, record):
        self._match, time, late = machine.match, machine.time, machine.kind == "late"
        port = None if machine.kind == "watcher" else machine.address.port
        node = Node(
            secrets,
            NodeContext(time.chance.randbytes, time.now, self._match.leaks.dealer_for(machine)),
            NodeOptions(port, not (machine.seated or late), machine.kind == "person", wait=late),
            record,
        )
        super().__init__(machine, self._match.network, node)
        self.half = frozenset([machine.key.public])
        """Itself, and the players that it has with it as their host."""
        roles, become = node.roles, node.roles._become

        def counted(cause, state):
            self._match.transitions.add((type(roles.state), cause))
            become(cause, state)

        roles._become = counted

    def observe(self, effects, host):
        if effects and host and host.peers.by_link:
            players = (peer.key for peer in host.peers.seated.values() if peer.key)
            self.half = frozenset([self.machine.key.public, *players])
        self._match.observe(self.machine, effects)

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
            elif type(effect) is Keep:
                disk.keep(effect.secrets)
        return []

    def send(self, link, frames):
        self._match.history.check_stored(self.machine, frames)
        if (socket := self.sockets.get(link)) and not self._match.is_warming_up:
            self._match.leaks.sent(self.machine, socket.far_machine, frames)
        super().send(link, frames)

    def tell(self, event):
        self._burn()
        self.machine.hear(event)
