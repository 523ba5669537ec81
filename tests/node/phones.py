"""A company with phones, which reach their server's node as its web server would."""

from p2pdomino.node import events, inputs
from p2pdomino.node.room.presence import PresenceEvent
from p2pdomino.node.room.room import WebLink
from p2pdomino.wire import commands
from tests.node.cheats import Company


class Phone:
    def __init__(self, table, server, token, name, wish="play"):
        self.table, self.server, self.token, self.name = table, server, token, name
        self.enter(wish)

    def enter(self, wish="play"):
        self.table.do(self.server, inputs.Enter(self.token, self.name, wish))

    def do(self, what):
        self.table.do(self.server, inputs.FromPage(self.token, what))

    def told(self, kind):
        return [each for each in self.table[self.server].pages.get(self.token, ()) if isinstance(each, kind)]

    @property
    def state(self):
        return self.told(events.Changed)[-1].state

    @property
    def refusals(self):
        return [refused.code for refused in self.told(events.Refused)]

    @property
    def is_awake(self):
        node = self.table[self.server].node
        visitor = node and node.context.room.visitors.get(self.token)
        return visitor and visitor.inside and visitor.presence == "here"


class Party(Company):
    """Everybody at a terminal is a person. `phones` gives each phone's name with that of its server."""

    def __init__(self, rules, seats=("Ann",), phones=None, *, start=True, **options):
        options.setdefault("people", seats)
        super().__init__(rules, seats, start=False, **options)
        for name in self.machines:
            self.do(name, inputs.Serve(WebLink(8000, "guests", "own")))
        self.phones = []
        for name, server in ({"Pat": "Ann", "Quin": "Ann"} if phones is None else phones).items():
            self.phone(name, server)
        if start:
            self.start()

    def phone(self, name, server="Ann", wish="play"):
        self.phones.append(phone := Phone(self, server, f"token {len(self.phones)}", name, wish))
        return phone

    def arrive(self, name, machine=None, **options):
        """At a terminal of its own."""
        self.machines[machine or name] = new = self.network.machine(name)
        self.network.boot(new, inputs.Join(self.host.address), **{"wait": True} | options)

    def state(self, name="Ann"):
        return self.told(name, events.Changed)[-1].state

    def step(self):
        """One move by somebody who is here, or else a moment's wait, in which everybody reads the result."""
        for phone in self.phones:
            if phone.is_awake and (state := phone.state).turn_id is not None:
                return phone.do(commands.Play(str(state.view.legal_moves[0]), state.turn_id))
        for name, machine in self.machines.items():
            if machine.node and (state := machine.node.guest.table_state()) and state.turn_id is not None:
                return self.play(name, state.view.legal_moves[0])
        if self.ledger.round is None and not self.ledger.over:
            for phone in self.phones:
                if phone.is_awake:
                    phone.do(commands.Ready())
            for name, machine in self.machines.items():
                if machine.node:
                    self.do(name, commands.Ready())
        return self.wait(0.25)

    def until(self, done):
        for _ in range(1000):
            if done():
                return
            self.step()
        raise AssertionError("The table hangs.")

    def until_turn(self, seat):
        self.until(lambda: self.ledger.round and self.ledger.round.turn == seat)

    def finish_round(self):
        finished = len(self.ledger.outcomes)
        self.until(lambda: len(self.ledger.outcomes) > finished)

    def finish_match(self):
        self.until(lambda: self.ledger.over)

    def restart(self, name="Ann"):
        self.network.crash(self[name])
        self.resume(name)
        self.wait(3)

    def open_pages(self):
        for phone in self.phones:
            phone.do(PresenceEvent.SEEN)
