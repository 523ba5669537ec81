"""Real nodes at a real match, each of which now and then alters what it sends or makes something up."""

from collections import deque

from p2pdomino.errors import CheckFailed, DominoError
from p2pdomino.node import events, inputs
from p2pdomino.node.effects import Write
from p2pdomino.node.failover.election import Probe
from p2pdomino.node.host.lobby import terms_of
from p2pdomino.node.record.chain import Chain
from p2pdomino.rules import GAMES, Rules
from p2pdomino.testing.network import Machine, Network
from p2pdomino.wire import commands, messages
from p2pdomino.wire.entries import ENTRIES
from p2pdomino.wire.frames import pack, unpack
from p2pdomino.wire.limits import PROTOCOL
from p2pdomino.wire.messages import TO_GUEST, TO_HOST
from tests.fuzz.forgery import signed_entry, with_proof
from tests.fuzz.mutations import Forger, framed, spoilt_frame
from tests.fuzz.verdict import check_text
from tests.simulation.recall import curve_work_recalled

_STEPS = 120


def nodes(chance):
    """Yields, for each hostile input, the stage that its reader was in."""
    with curve_work_recalled():
        table = HostileTable(chance)
        for _ in range(_STEPS):
            table.step()
            yield from table.inputs
            table.inputs.clear()


class HostileTable(Network):
    def __init__(self, chance):
        super().__init__(chance.getrandbits(32))
        self.inputs = []
        self._chance = chance
        self._forger = Forger(chance, TO_HOST, TO_GUEST, ENTRIES)
        self._meddling = chance.choice([0.02, 0.06, 0.2])
        self._secrets, self._honest = {}, set()
        self._heard = deque(maxlen=30)
        self._stranger = self.machine("Stranger")
        rules = Rules.named(chance.choice([*GAMES, *["classic"] * 9]), rounds=2)
        self._sealed = len(rules.tiles) == 28 and chance.random() < 0.3
        terms = terms_of(
            rules, "Ann", sealed=self._sealed, turn_seconds=chance.choice([None, 2]), grace_seconds=1
        )
        seats = chance.choice([n for n in (2, 3, 4) if n in rules.players])
        self._players = [self.machine(name) for name in ("Ann", "Bob", "Cy")[:seats]]
        founder = self._players[0]
        self.boot(founder, inputs.Open(terms, seats, ["random"] * (seats - 3)), person=True)

    def step(self):
        chance = self._chance
        machine = chance.choice(self._players)
        if machine.node is None:
            self._start(machine)
        elif chance.random() < 0.02:
            self.crash(machine)
        elif chance.random() < 0.15:
            self.advance(chance.choice([0.2, 0.8]))
        else:
            self._play()
        self._knock(machine)
        for sender in self._players:
            for link in list(sender.links):
                # A guest that is sent nonsense leaves, and is slow to set up again.
                if chance.random() < (0.25 if link > 0 else 0.9):
                    self._invent(sender, link)

    def send(self, machine, link, frames):
        frames, chance = list(frames), self._chance
        self._honest.update(frames)
        for frame in frames[-3:]:
            self._heard.append(unpack(frame))
            self._forger.learn(self._heard[-1])
        reader, far = machine.links.get(link, (None, None))
        if reader and reader.node:
            brief = _stage(reader.node, far).endswith(("lobby", "dealing", "between", "joining"))
            if chance.random() < self._meddling * (3 if brief else 1):
                at = chance.randrange(len(frames))
                altered = self._forger.altered(unpack(frames[at]))
                fields = chance.choice([altered, altered, self._invented(link), chance.choice(self._heard)])
                frames[at : at + chance.choice([0, 1, 1])] = [self._hostile(machine, link, fields)]
        super().send(machine, link, frames)

    def _start(self, machine):
        """Again, from what it had before it was lied to."""
        machine.secrets = machine.secrets or self._secrets.get(machine)
        honest = [frame in self._honest for frame in machine.record]
        del machine.record[[*honest, False].index(False) :]
        hosts = [other for other in self._players if other.node and other.node.host]
        try:
            self.boot(
                machine, inputs.Join((hosts or self._players)[0].address), person=self._chance.random() < 0.5
            )
        except DominoError:
            # Its record convicts somebody, or has no seat for it.
            machine.record.clear()

    def _play(self):
        for machine in self._players:
            if machine.node and (state := machine.node.guest.table_state()):
                node = machine.node
                if state.turn_id is not None and state.view and state.view.legal_moves:
                    self.call(
                        machine, commands.Play(self._chance.choice(state.view.legal_moves), state.turn_id)
                    )
                elif state.stage == "between":
                    self.call(machine, commands.Ready())
                elif node.roles.may_carry_on:
                    self.call(machine, commands.CarryOn())

    def _knock(self, machine):
        """A stranger, who may say a proper hello first."""
        self.connect(self._stranger, -1, machine.address)
        if self._chance.random() < 0.3:
            super().send(self._stranger, -1, [pack(messages.Hello(PROTOCOL, "Eve", watch=True))])
        self.flow()
        for _ in range(4 if machine.node and machine.node.host else 1):
            self._invent(self._stranger, -1)
        self.cut(self._stranger)

    def _invent(self, machine, link):
        if link not in machine.links:
            return
        fields = self._invented(link)
        if fields["type"] != "leave" or self._chance.random() < 0.1:
            super().send(machine, link, [self._hostile(machine, link, fields)])
            self.flow()

    def _invented(self, link):
        vocabulary = self._chance.choice([TO_HOST] * 9 + [ENTRIES] if link < 0 else [TO_GUEST, ENTRIES])
        return self._forger.invented(vocabulary) | ({"n": 0} if vocabulary is ENTRIES else {})

    def _hostile(self, sender, link, fields):
        reader, far = sender.links[link]
        if reader.node is None:
            return framed(fields)
        self.inputs.append(_stage(reader.node, far))
        node = sender.node
        if node is not None and node.guest.seat is not None and self._chance.random() < 0.8:
            fields = with_proof(fields, node.guest.ledger, node.guest.seat, node.identity.key)
        if "n" in fields and node is not None:
            chain = Chain()
            for frame in self._leading_up_to(fields, sender, reader):
                chain.append(frame, b"")
            sender.forged.add(entry := signed_entry(fields, len(chain), chain.head, node.identity.key))
            return entry
        return spoilt_frame(self._chance, framed(fields)) if self._chance.random() < 0.1 else framed(fields)

    def _leading_up_to(self, fields, sender, reader):
        """An altered entry takes the place of the true one; an invented one follows the reader's last."""
        return sender.record[: fields["n"]] if "sig" in fields else reader.record

    def machine(self, name):
        machine = super().machine(name)
        machine.__class__, machine.forged = Watched, set()
        return machine


class Watched(Machine):
    was_hosting = False

    def apply(self, effects):
        table = self._network
        if self.node.host is not None:
            self.was_hosting = True
            table._honest.update(
                frame for write in effects if isinstance(write, Write) for frame in write.frames
            )
        elif not self.node.ended:
            self.was_hosting = False
        notices = super().apply(effects)
        table._secrets[self] = self.secrets or table._secrets.get(self)
        return notices

    def tell(self, event):
        match event:
            case events.Notice(message=text) | events.Refused(message=text) | events.Joined(name=text):
                check_text(text)
            case events.Chat(name, text) | events.Reacted(name, _, text):
                check_text(f"{name}: {text}")

    def end(self, error):
        if error is not None:
            check_text(str(error))
            # At a sealed table a signed bad step is recorded, and ends the match by naming its sender.
            excused = self._network._sealed and isinstance(error, CheckFailed)
            # A host that comes back can be handed a false entry that it signed itself.
            excused |= not self.forged.isdisjoint(self.record[-1:])
            assert excused or not self.was_hosting, f"a host fell: {error}"
        super().end(error)


def _stage(node, link):
    uplink, state = node.roles.uplink, node.guest.table_state()
    if node.host is not None and link in node.host.peers.by_link:
        return f"host, {state.stage}"
    if link > 0:
        return "host, door" if node.host else "guest, door"
    if isinstance(node.context.owners.get(link), Probe | None):
        return "guest, searching"
    return (
        f"guest, {state.stage}" if state and uplink and node.guest.is_caught_up(uplink) else "guest, joining"
    )
