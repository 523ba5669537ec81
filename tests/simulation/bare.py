"""A guest without a key, which speaks only the plain protocol and cannot come back."""

from p2pdomino.fair.deal import commitment
from p2pdomino.wire import messages
from p2pdomino.wire.frames import FrameReader, pack, unpack
from p2pdomino.wire.limits import PROTOCOL


class BareClient:
    listens = False
    node = None

    def __init__(self, machine, address):
        self.machine, self._chance = machine, machine.time.chance
        self.sockets = {}
        self._reader = FrameReader()
        self._seat, self._seed, self._uncommitted = None, b"", set()
        self._socket = machine.match.network.dial(self, -1, address)
        self._send(messages.Hello(PROTOCOL, machine.name, legal=True))

    def when_awake(self, action):
        action()

    def closed(self, link):
        self.machine.ended(None)

    def received(self, link, data):
        for frame in self._reader.feed(data):
            match message := unpack(frame):
                case {"type": "welcome" | "lobby"}:
                    self._seat = message["seat"]
                case {"type": "shuffle", "ctx": ctx, "parties": parties}:
                    self._seed = self._chance.randbytes(32)
                    self._uncommitted = set(parties)
                    self._send(messages.Step("commit", message["n"], commitment(ctx, self._seat, self._seed)))
                case {"type": "stepped", "step": "commit", "who": who}:
                    self._uncommitted.remove(who)
                    if not self._uncommitted:
                        self._send(messages.Step("reveal", message["n"], self._seed))
                case {"type": "turn", "id": turn, "legal": legal}:
                    self._send(messages.Move(turn, self._chance.choice(legal)))

    def _send(self, message):
        self._socket.send(pack(message))
