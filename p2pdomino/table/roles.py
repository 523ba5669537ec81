"""Which part a node plays: a guest on a line, a guest without a host, or the host; and each change of part.

`Recovery` says when it is time for a change, and this makes it.
"""

from collections.abc import Sequence
from typing import NamedTuple

from p2pdomino.errors import CheckFailed, DominoError, NotAdmitted, TableLost
from p2pdomino.fair.keys import password_key
from p2pdomino.table import events
from p2pdomino.table.effects import LOCAL, World
from p2pdomino.table.failover.election import Search
from p2pdomino.table.failover.recovery import Recovery
from p2pdomino.table.guest.fork import Parted
from p2pdomino.table.guest.guest import Guest
from p2pdomino.table.guest.uplink import Line
from p2pdomino.table.host.host import Host
from p2pdomino.table.host.lobby import Lobby
from p2pdomino.table.host.peers import Peer
from p2pdomino.table.identity import Identity
from p2pdomino.table.refusal import Refusal
from p2pdomino.wire import entries, limits, messages
from p2pdomino.wire.addresses import Address
from p2pdomino.wire.fields import Terms


class Manner(NamedTuple):
    """How a node presents itself to a table."""

    port: int | None = None
    """Where it listens, and would host."""
    watch: bool = False
    person: bool = False
    """A person gets scenes, and unless not `paced`, time to follow the game."""
    paced: bool = True
    password: str | None = None


class Roles:
    def __init__(self, world: World, identity: Identity, guest: Guest, manner: Manner) -> None:
        self.world, self.identity, self.guest, self.manner = world, identity, guest, manner
        self.recovery = Recovery(world, identity, guest)
        self.host: Host | None = None
        self.admitted = self.ended = False
        self.error: DominoError | None = None

    def open(self, terms: Terms, players: int | None, bots: Sequence[str]) -> None:
        self.identity.change(table=self.world.random(16))
        if self.manner.password is not None:
            salt = self.world.random(16)
            self.identity.change(salt=salt, password_key=password_key(self.manner.password, salt))
        lobby = self._become_host(Lobby(terms, players)).lobby
        for level in bots:
            lobby.add_bot(level)

    def join(self, address: Address) -> None:
        self.recovery.route = address
        self.identity.change(origin=self.identity.keepsake.origin or str(address))
        if self.guest.ledger is None:
            self._dial(address)
        else:
            self.recovery.begin(self.world.now)

    def resume(self) -> None:
        """Look for the table first: it may have gone on under another host, who is then joined."""
        self.recovery.begin(self.world.now)
        self.recovery.resumed = True

    def carry_on(self) -> None:
        if not self.recovery.may_carry_on(self.host):
            raise Refusal(
                "not_stranded", "There is nothing to decide: the table has a host, or may find one."
            )
        if self.host is None:
            self._take_over(asked=True)
        elif self.host.sitting is not None:
            self.host.sitting.attendance.carry_on()

    def leave(self) -> None:
        line = self.guest.line
        if self.host is not None:
            if not (self.host.sitting and self.host.sitting.hand_over()):
                self.host.close("host_left", "The host closed the table.")
        elif line is not None and line.welcome is not None:
            self.identity.change(left=True)
            line.send(messages.Leave())
        self.end(None)

    def converse(self) -> None:
        """Let the host and the guest in this node answer each other until neither has more to say."""
        waiting = self.world.to_local_host
        while True:
            if self.host is not None:
                self.host.advance()
            self.guest.advance()
            if self.host is None or not waiting:
                return
            self.host.receive(LOCAL, waiting.popleft())

    def welcomed(self) -> None:
        if self.admitted and not (self.guest.ledger and self.guest.ledger.handed_over):
            self.world.tell(events.Notice("connected", "You are back at the table."))
        self.admitted = True
        self.recovery.end()

    def inherit_if_heir(self) -> bool:
        """Become the host if the record, read to its end, says that this node is."""
        ledger = self.guest.ledger
        if ledger is None or ledger.roster.host != self.identity.key.public:
            return False
        if self.guest.line is not None and not self.guest.caught_up:
            return False
        if self.guest.line is None and self.identity.keepsake.resigned:
            return False
        ledger.chain.settle()
        self._become_host(Lobby(ledger.terms, None))
        return True

    def hang_up(self, line: Line) -> None:
        self.world.close(line.link)
        self.lose_line(line)

    def part_from(self, line: Line) -> None:
        """Somebody else has gone on with a match of their own. This node's may still be found."""
        ledger = self.guest.ledger
        if ledger is None or line.key is None or line.key == ledger.roster.host:
            raise Parted
        self.recovery.parted.add(line.key)
        self.world.tell(events.Notice("parted", "That host has gone on with a match that is not yours."))
        self.hang_up(line)

    def lose_line(self, line: Line) -> None:
        ledger = self.guest.ledger
        self.guest.use(None)
        if ledger is not None and ledger.over:
            self.end(None)
        elif self.recovery.search is None:
            if not self.admitted:
                raise self._nobody_answers()
            if not (ledger and ledger.handed_over):
                self.world.tell(events.Notice("host_lost", "The connection to the host is lost."))
            self.recovery.begin(line.heard)

    def look_around(self) -> None:
        recovery = self.recovery
        search = recovery.poll(self.host)
        if search is None:
            return
        if self.host is not None and search.must_yield(
            recovery.rank, live=recovery.role(self.host) == "live"
        ):
            self._step_down(self.host)
        if self.guest.line is None and (found := recovery.host_to_join(search)):
            search.forget(found)
            self._dial(found.address, found.standing.key)
        # A `join` reopens this node's own table only for others who are looking for it.
        wanted = self.host is None and recovery.has_looked and (recovery.resumed or search.answered)
        if not (wanted and self.guest.line is None and self.inherit_if_heir()):
            if recovery.should_take_over():
                self._take_over(asked=False)
            else:
                self._keep_waiting(search)
        if self.host is not None and not self.ended:
            self.converse()

    def end(self, error: DominoError | None) -> None:
        if error is not None and self.host is not None:
            self.host.close("failed", str(error))
        elif isinstance(error, CheckFailed) and self.guest.line is not None:
            self.guest.line.send(messages.Leave())
        # A lobby that is out of reach may have become a match, with a seat in it for this key.
        seatless = self.guest.ledger is None and self.admitted and self.recovery.search is None
        if seatless or isinstance(error, CheckFailed):
            self.identity.forget()
        self.ended, self.error = True, error

    def _hello(self) -> messages.Hello:
        keepsake, key = self.identity.keepsake, self.identity.key.public
        password = self.manner.password is not None or keepsake.password_key is not None
        return messages.Hello(
            limits.PROTOCOL,
            keepsake.name,
            self.manner.watch,
            False,
            self.manner.person and self.manner.paced,
            key,
            password,
        )

    def _dial(self, address: Address, key: bytes | None = None) -> None:
        self.recovery.route = address
        line = Line(self.world, self.world.dial(address), address, key)
        self.guest.use(line)
        line.send(self._hello())

    def _become_host(self, lobby: Lobby, first: entries.Entry | None = None) -> Host:
        if self.guest.line is not None:
            self.world.close(self.guest.line.link)
        self.recovery.end()
        self.admitted = True
        self.host = host = Host(self.world, self.identity, lobby, self.guest.noted)
        self.guest.use(Line(self.world, LOCAL, None))
        if self.guest.ledger is not None:
            sitting = host.sit(self.guest.ledger)
            if first is not None:
                sitting.append(first)
            if self.identity.keepsake.left and self.guest.seat is not None:
                # The last host may have heard the goodbye, and now count a majority without this node.
                sitting.attendance.lost(self.guest.seat, left=True)
        self.identity.change(resigned=False)
        host.admit(Peer(LOCAL, self._hello(), None, self.world.now), messages.Response())
        return host

    def _take_over(self, *, asked: bool) -> None:
        ledger, search, key = self.guest.ledger, self.recovery.search, self.identity.key.public
        assert ledger is not None and search is not None
        ledger.chain.settle()
        seat = ledger.roster.seat_of(key)
        assert seat is not None
        others = [seen.standing for seen in search.sightings("waiting", "willing", "host", "live")]
        terms = [ledger.roster.term, *(other.term for other in others)]
        term = min(max(terms) + 1, ledger.roster.term + limits.TERM_STEP)
        sitting = self._become_host(Lobby(ledger.terms, None), entries.TakeOver(seat, term)).sitting
        assert sitting is not None
        coming = {key, *(other.key for other in others if other.rounds <= len(ledger.outcomes))}
        if asked:
            sitting.attendance.carry_on(coming)
        seats = enumerate(ledger.roster.seats)
        sitting.attendance.give_up_on(n for n, sitter in seats if not sitter.bot and sitter.key not in coming)

    def _step_down(self, host: Host) -> None:
        for link in host.room.peers:
            self.world.close(link)
        self.host = None
        self.identity.change(resigned=True)
        self.world.to_local_host.clear()
        self.guest.use(None)
        self.world.tell(events.Notice("stepped_down", "The match went on under another host."))

    def _keep_waiting(self, search: Search) -> None:
        ledger, recovery = self.guest.ledger, self.recovery
        if not self.admitted:
            if recovery.is_hopeless() and not recovery.resumed:
                raise self._nobody_answers()
            self.admitted = (
                recovery.has_looked and self.guest.line is None and (search.answered or recovery.resumed)
            )
        elif ledger is None:
            if recovery.is_hopeless():
                raise TableLost("The host is gone, and the match had not begun.")
        elif (self.manner.person and not self.manner.watch) or not recovery.is_out_of_patience(self.host):
            recovery.ask_once(self.host)
        elif recovery.has_seen_the_end():
            self.identity.forget()
            self.world.tell(events.MatchOver(ledger.match.winners, ledger.match.totals))
            self.end(None)
        elif not recovery.resumed or ledger.roster.seat_of(self.identity.key.public) is None:
            raise TableLost(
                "The table was lost. To go on, its host runs `p2pdomino resume` and the rest join."
            )
        elif self.guest.line is None and recovery.is_first():
            # With nobody to ask, having run `resume` is the answer.
            self._take_over(asked=True)

    def _nobody_answers(self) -> NotAdmitted:
        advice = "check the address on the host's screen, and its firewall"
        return NotAdmitted("no_host", f"No table answers at {self.recovery.route}: {advice}.")
