"""The node's state, and each change of it. The parts say what happened; this file decides what follows."""

from collections.abc import Sequence

from p2pdomino.errors import CheckFailed, DominoError, TableLost
from p2pdomino.fair.keys import password_key
from p2pdomino.phrases import table as say
from p2pdomino.table import events, inputs
from p2pdomino.table.effects import LOCAL
from p2pdomino.table.failover.recovery import Next, Search, nobody_answers
from p2pdomino.table.guest.guest import Guest
from p2pdomino.table.guest.uplink import Knock, Uplink
from p2pdomino.table.host.attendance import Attendance
from p2pdomino.table.host.host import Host
from p2pdomino.table.identity import Identity
from p2pdomino.table.refusal import Refusal
from p2pdomino.table.states import (
    TRANSITIONS,
    Cause,
    Ended,
    Following,
    Hosting,
    Joining,
    Lingering,
    Searching,
    Starting,
    State,
)
from p2pdomino.table.world import World
from p2pdomino.wire import entries, messages
from p2pdomino.wire.addresses import Address
from p2pdomino.wire.fields import Terms


class Roles:
    def __init__(self, world: World, identity: Identity, guest: Guest) -> None:
        self.world, self.identity, self.guest = world, identity, guest
        self.state: State = Starting()

    @property
    def uplink(self) -> Uplink | None:
        return self.state.uplink if isinstance(self.state, Following | Hosting) else None

    @property
    def search(self) -> Search | None:
        return self.state.search if isinstance(self.state, Joining | Searching | Hosting) else None

    @property
    def route(self) -> Address | None:
        """Where this node's host is, or last was."""
        match self.state:
            case Following(Uplink(address=address)) | Joining(Knock(address=address)):
                return address
        return self.search.route if self.search else None

    @property
    def role(self) -> messages.Role:
        match self.state:
            case Hosting(host):
                return "live" if host.attendance is None or host.attendance.is_live else "host"
            case Searching(search):
                return search.role
            case Lingering():
                return "live"
        return "guest"

    @property
    def lost_since(self) -> float | None:
        if isinstance(self.state, Hosting):
            return self._attendance.cut_off_since if self._attendance else None
        return self.search.since if self.search and not self.guest.is_over else None

    @property
    def may_carry_on(self) -> bool:
        if isinstance(self.state, Searching):
            return self.state.search.is_stranded
        return self._attendance is not None and self._attendance.may_carry_on

    @property
    def _attendance(self) -> Attendance | None:
        return self.state.host.attendance if isinstance(self.state, Hosting) else None

    def open(self, terms: Terms, players: int | None, bots: Sequence[str]) -> None:
        self.identity.change(table=self.world.random(16))
        if (password := self.identity.manner.password) is not None:
            salt = self.world.random(16)
            self.identity.change(salt=salt, password_key=password_key(password, salt))
        host = Host.of_lobby(self.world, self.identity, terms, players)
        self._host(Cause.OPENED, host)
        for level in bots:
            host.obey(inputs.AddBot(level))

    def join(self, address: Address) -> None:
        if self.guest.ledger is not None:
            self.come_back(address)
        else:
            self.identity.change(origin=self.identity.secrets.origin or str(address))
            self._become(Cause.DIALLED, Joining(Knock(self.world, self.identity, address, None), None))

    def come_back(self, typed: Address | None) -> None:
        """Look for the table first: it may have gone on under another host, who is then joined."""
        search = Search(self.world, self.identity, self.guest, typed, self.world.now, returning=True)
        self._become(Cause.RETURNED, Searching(search))

    def welcomed(self, joining: Joining, welcome: messages.Welcome) -> None:
        knock, search = joining.knock, joining.search
        uplink = Uplink(self.world, knock.link, knock.address, knock.key, welcome)
        self._become(Cause.WELCOMED, Following(uplink))
        self.guest.welcomed(uplink)
        if search and (not search.returning or search.has_looked) and not self.guest.is_between_hosts:
            self.world.tell(events.Notice("connected", say.CONNECTED))

    def lose_host(self) -> None:
        match self.state:
            case Joining(knock, search):
                self.world.close(knock.link)
                if search is None:
                    raise nobody_answers(knock.address)
                self._become(Cause.LOST, Searching(search))
            case Following(uplink):
                self.world.close(uplink.link)
                if self.guest.is_over:
                    self._linger()
                    return
                if not self.guest.is_between_hosts:
                    self.world.tell(events.Notice("host_lost", say.HOST_LOST))
                search = Search(self.world, self.identity, self.guest, uplink.address, uplink.heard)
                self._become(Cause.LOST, Searching(search))

    def inherit_if_named(self, uplink: Uplink) -> None:
        if self.guest.is_named_host and self.guest.is_caught_up(uplink):
            self.world.close(uplink.link)
            self._host_again(returning=False)

    def step_down(self) -> None:
        assert isinstance(self.state, Hosting)
        host, search = self.state.host, self.state.search
        assert host.attendance is not None
        host.peers.hang_up_on_all()
        self.world.to_host.clear()
        if search is None:
            search = Search(self.world, self.identity, self.guest, None, self.world.now)
        search.returning = host.attendance.is_waiting
        search.look_again()
        self._become(Cause.YIELDED, Searching(search))
        if not host.attendance.is_holding:
            self.world.tell(events.Notice("stepped_down", say.STEPPED_DOWN))

    def woke(self) -> None:
        """What this node knew of the others is old, and they need a moment to find it again."""
        if self.search is not None:
            self.search.forget_all()
        if self._attendance is not None:
            self._attendance.doubt()

    def carry_on(self) -> None:
        if not self.may_carry_on:
            raise Refusal("not_stranded", say.NOT_STRANDED)
        if self._attendance is not None:
            self._attendance.carry_on()
        else:
            self._take_over(asked=True)

    def adjourn(self) -> None:
        match self.state:
            case Hosting(host) if host.attendance is not None:
                host.close("adjourned", say.ADJOURNED_FOR_OLDER)
                self.adjourned()
            case Hosting():
                raise Refusal("no_match", say.NO_MATCH)
            case _:
                raise Refusal("not_hosting", say.ONLY_THE_HOST)

    def adjourned(self) -> None:
        self.world.tell(events.Notice("adjourned", say.ADJOURNED))
        self.end(None)

    def leave(self, *, goodbye: bool) -> None:
        match self.state:
            case Hosting(host):
                host.leave()
            case Following(uplink) if goodbye:
                self.identity.change(left=True)
                uplink.send(messages.Leave())
        self._deliver()
        self.end(None)

    def end(self, error: DominoError | None) -> None:
        match self.state:
            case Hosting(host) if error is not None:
                host.close("failed", error.phrase)
            case Following(uplink) if isinstance(error, CheckFailed):
                uplink.send(messages.Leave())
        # A lobby that is out of reach may have become a match, with a seat in it for this key.
        seatless = self.guest.ledger is None or (self.identity.manner.wait and self.guest.seat is None)
        if isinstance(error, CheckFailed) or (
            seatless and self.uplink and self.guest.is_caught_up(self.uplink)
        ):
            self.identity.forget()
        self._become(Cause.STOPPED, Ended(error))

    def converse(self) -> None:
        """Let the host and the guest in this node answer each other until neither has more to say."""
        world, uplink = self.world, self.uplink
        if uplink is None:
            return
        while isinstance(self.state, Hosting):
            self._deliver()
            if self.state.host.step() or world.to_guest:
                continue
            self.guest.advance(uplink)
            if not world.to_host:
                return
            self.state.host.receive_own(world.to_host.popleft())
        self.guest.advance(uplink)

    def _deliver(self) -> None:
        """Only what the host has already said."""
        while self.world.to_guest and (uplink := self.uplink):
            self.guest.receive(uplink, self.world.to_guest.popleft())

    def look_around(self) -> None:
        match self.state:
            case Hosting() as hosting:
                self._look_for_rivals(hosting)
            case Joining(search=Search() as search):
                search.poll()
            case Searching(search):
                self._look_for_host(search)

    def _look_for_rivals(self, hosting: Hosting) -> None:
        attendance, search = hosting.host.attendance, hosting.search
        if attendance is None or attendance.is_undisputed:
            if search is not None:
                search.end()
            hosting.search = None
            return
        if search is None:
            search = hosting.search = Search(self.world, self.identity, self.guest, None, self.world.now)
        search.poll(present=attendance.present, urgent=attendance.is_holding or not attendance.is_live)
        if search.must_yield(live=attendance.is_live and not attendance.is_holding):
            self.step_down()

    def _look_for_host(self, search: Search) -> None:
        search.poll()
        if found := search.host_to_join():
            knock = Knock(self.world, self.identity, found.address, found.standing.key)
            self._become(Cause.FOUND, Joining(knock, search))
            return
        match search.next():
            case Next.HOST:
                self._host_again(returning=search.returning)
            case Next.TAKE_OVER:
                self._take_over(asked=False)
            case Next.CARRY_ON:
                self._take_over(asked=True)
            case Next.LINGER:
                self._linger()
            case Next.CALL_IT_OVER:
                self.guest.call_it_over()
                self.end(None)
        self.converse()

    def _host_again(self, *, returning: bool) -> None:
        host = Host.of_match(self.world, self.identity, self.guest.settled_ledger())
        if host.attendance is not None and (returning or self.guest.hearsay.status.missing):
            host.attendance.wait_for_all(hold=returning)
        if host.attendance is not None and self.guest.hearsay.status.paused:
            host.attendance.pause.turn(self.guest.hearsay.status.by, on=True)
        self._host(Cause.NAMED, host)

    def _take_over(self, *, asked: bool) -> None:
        search, seat, ledger = self.search, self.guest.seat, self.guest.settled_ledger()
        if search is None or seat is None:
            raise TableLost(say.TABLE_LOST)
        host = Host.of_match(self.world, self.identity, ledger)
        host.peers.append(ledger, entries.TakeOver(seat, search.next_term))
        assert host.attendance is not None
        host.attendance.go_on_with(search.coming, asked=asked)
        self._host(Cause.TOOK_OVER, host)

    def _host(self, cause: Cause, host: Host) -> None:
        uplink = Uplink(self.world, LOCAL, None, None, host.admit_own())
        self._become(cause, Hosting(host, uplink))
        self.guest.welcomed(uplink)

    def _linger(self) -> None:
        self._become(Cause.OUTLIVED, Lingering())
        if self.identity.manner.port is None:
            self.end(None)

    def _become(self, cause: Cause, state: State) -> None:
        assert TRANSITIONS[type(self.state), cause] is type(state)
        search, self.state = self.search, state
        if search is not None and search is not self.search:
            search.end()
