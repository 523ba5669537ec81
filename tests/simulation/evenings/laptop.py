"""A computer at an evening: its disk, the program that its owner starts, and the screens that it serves."""

import math

import msgspec

from p2pdomino.client.pace import DRAWN
from p2pdomino.client.state import ClientState
from p2pdomino.errors import CheckFailed
from p2pdomino.fair.keys import Key
from p2pdomino.node import events, inputs
from p2pdomino.node.context import NodeContext
from p2pdomino.node.effects import Keep, KeepRoom, Write
from p2pdomino.node.identity import NodeOptions
from p2pdomino.node.node import Node
from p2pdomino.node.record.ledger import Ledger
from p2pdomino.node.room.room import Room, WebLink
from p2pdomino.node.seat_secrets import SeatSecrets
from p2pdomino.wire.commands import Command
from tests.simulation.process import Process
from tests.simulation.timeline import Violation

# The only ways for an honest table to end badly. Any other sentence blames somebody.
_BLAMELESS = (
    "The table was lost",
    "The host is gone",
    "The host closed the table",
    "did not answer in time",
    "gave your seat",
    "began without you",
    "another connection",
    "another table",
)


class Screen:
    """A real `ClientState`, run as `ClientRunner` runs it. It is all that a person can see or press."""

    def __init__(self, program, send):
        self.client, self._program, self._send, self._time = (
            ClientState(DRAWN),
            program,
            send,
            program.machine.time,
        )
        self.viewer = None
        self._model = None
        self._due = math.inf

    @property
    def model(self):
        self._model = self._model or self.client.model(self._time.now)
        return self._model

    def hear(self, event):
        self._carry_out(self.client.hear(event, self._time.now))

    def press(self, intent):
        self._carry_out(self.client.act(intent, self._time.now))

    def _tick(self, due):
        if due == self._due and self._program.is_running:
            self._due = math.inf
            self._carry_out(self.client.tick(self._time.now))

    def _carry_out(self, outputs):
        time, self._model = self._time, None
        for output in outputs:
            if isinstance(output, Command):
                self._program.later(0, self._send(output))
        if (due := self.client.due(time.now)) < self._due:
            self._due = due
            time.after(max(0, due - time.now) + 1e-6, self._tick, due)
        if self.viewer:
            self.viewer.wake()


class Program(Process):
    def __init__(self, laptop, secrets, record, room, *, watch, wait):
        time, self._checks = laptop.time, laptop.evening.checks
        options = NodeOptions(laptop.address.port, watch, person=True, wait=wait)
        node = Node(secrets, NodeContext(time.chance.randbytes, time.now, room=room), options, record)
        super().__init__(laptop, laptop.evening.network, node)
        self.terminal = Screen(self, lambda command: command)
        self.pages = {}
        self.claimable = ()
        self.is_serving = False

    def page(self, token):
        if token not in self.pages:
            self.pages[token] = Screen(self, lambda command: inputs.FromPage(token, command))
        return self.pages[token]

    def call(self, happened):
        super().call(happened)
        laptop = self.machine
        if laptop.has_web and not self.is_serving and self.is_running and self.node.has_arrived:
            self.is_serving = True
            super().call(inputs.Serve(WebLink(80, "link", "own", f"http://{laptop.address.host}/link")))

    def observe(self, effects, host):
        self._checks.issued(self)

    def apply(self, effects):
        laptop, written = self.machine, [effect for effect in effects if type(effect) is Write]
        for write in written:
            self._burn()
            laptop.record[write.start :] = write.frames
            self._checks.written(self, write)
        # As on a real disk: the record, then the room, then the key.
        for effect in sorted(effects, key=lambda effect: type(effect) is Keep):
            if type(effect) is KeepRoom:
                self._burn()
                laptop.room = msgspec.msgpack.encode(effect.room)
            elif type(effect) is Keep:
                self._burn()
                laptop.secrets = effect.secrets
        return []

    def tell(self, event):
        self._burn()
        self._checks.told(self.machine.owner, self, event)
        self.terminal.hear(event)

    def tell_page(self, token, event):
        if isinstance(event, events.Door):
            self.claimable = event.claimable
        elif isinstance(event, events.Dismissed):
            if (screen := self.pages.pop(token, None)) and screen.viewer:
                screen.viewer.dismissed(event.code)
        elif token in self.pages:
            self._checks.told(self._checks.tokens[token], self, event)
            self.pages[token].hear(event)


class Laptop:
    def __init__(self, evening, *, has_web):
        self.evening, self.time, self.has_web = evening, evening.time, has_web
        self.address = evening.network.lease(self)
        self.owner = self.process = self.secrets = self.room = None
        self.record = []
        self.is_awake = True
        self.off_until = self.troubled_until = 0.0

    def __repr__(self):
        return f"{self.owner}'s laptop"

    @property
    def node(self):
        return self.process and self.process.node

    @property
    def is_hosting(self):
        return bool(self.node and self.node.host)

    @property
    def is_serving(self):
        return bool(self.process and self.process.is_serving and self.is_awake)

    @property
    def has_the_room(self):
        return bool(self.secrets and self._room().terms)

    @property
    def has_a_finished_match(self):
        return bool((ledger := self._ledger()) and ledger.over)

    def pause(self):
        return self.time.chance.uniform(0, 0.2)

    def host(self, terms, players, *, seat):
        self._start(inputs.Open(terms, players), None, (), watch=not seat)

    def join(self, host, wish):
        """As `join` does: with the key that this computer has for that table, if it has one."""
        if self.secrets and self.secrets.table != host.node.identity.table:
            self.secrets = None
        ledger = self._ledger()
        record = self.record if ledger and not ledger.over else ()
        self._start(
            inputs.Join(host.address), self.secrets, record, watch=wish == "watch", wait=wish == "wait"
        )

    def resume(self):
        """As `resume` does. False if there is nothing to resume."""
        if self.secrets is None:
            return False
        room, ledger = self._room(), self._ledger()
        if ledger and not ledger.over:
            seat = ledger.roster.seat_of(Key(self.secrets.secret).public)
            self._start(inputs.Resume(), self.secrets, self.record, watch=seat is None)
        elif room.terms or (room.link and self.secrets.origin):
            record = self.record if ledger and room.playing in (None, ledger.match_entry.id) else ()
            self._start(inputs.Resume(), self.secrets, record, watch=room.watches)
        else:
            return False
        return True

    def crash(self, *, power_cut):
        self.time.note("fault", f"{self} {'loses power' if power_cut else 'is killed'}")
        for socket in list(self.process.sockets.values()) if power_cut else ():
            socket.sever(near_notices=False, far_notices=False)
        self._stopped()

    def ended(self, error):
        self.time.note(self.owner.name, f"exits: {error}" if error else "exits")
        code = getattr(error, "code", None)
        if isinstance(error, CheckFailed) or not (
            error is None or code or any(words in str(error) for words in _BLAMELESS)
        ):
            raise Violation("accusation", f"{self.owner} was told: {error}")
        self._stopped()
        self.owner.dismissed(code or "")

    def _stopped(self):
        process, self.process = self.process, None
        for socket in list(process.sockets.values()):
            socket.close()
        self.off_until = max(self.off_until, self.time.now + self.time.chance.uniform(0.5, 2))
        for person in self.evening.people:
            person.lose(process)

    def _room(self):
        return msgspec.msgpack.decode(self.room, type=Room) if self.room else Room()

    def _ledger(self):
        """Of the last record, if this computer's key is in it."""
        if not (self.record and self.secrets):
            return None
        ledger, key = Ledger.read(self.record), Key(self.secrets.secret).public
        return ledger if key == ledger.match_entry.host or ledger.roster.seat_of(key) is not None else None

    def _start(self, beginning, secrets, record, *, watch, wait=False):
        self.time.note(self.owner.name, f"runs {type(beginning).__name__}, with {len(record)} entries")
        if secrets is None:
            self.room, self.record = None, []
        room = self._room()
        room.reopen()
        secrets = secrets or SeatSecrets(self.time.chance.randbytes(32), self.owner.name)
        self.process = Program(self, secrets, list(record), room, watch=watch, wait=wait)
        self.evening.checks.started(self.process, resumed=bool(record))
        self.owner.look_at(self.process, self.process.terminal)
        self.process.call(beginning)
