"""The host's conduct of one match: rounds one after another, the time between them, and leaving it."""

from msgspec.structs import replace

from p2pdomino.fair.deal import HOST
from p2pdomino.phrases import table as say
from p2pdomino.record import statements
from p2pdomino.record.ledger import Ledger
from p2pdomino.table.effects import LOCAL
from p2pdomino.table.host.attendance import Attendance
from p2pdomino.table.host.latecomers import Latecomers
from p2pdomino.table.host.peers import Peer, Peers
from p2pdomino.table.host.referee import Referee
from p2pdomino.table.identity import Identity
from p2pdomino.table.refusal import Refusal, require_updates
from p2pdomino.table.world import World
from p2pdomino.wire import entries, limits, messages
from p2pdomino.wire.addresses import is_loopback
from p2pdomino.wire.entries import Entry
from p2pdomino.wire.frames import Message
from p2pdomino.wire.text import seat_name

_RECORDED = (messages.Move, messages.Step, messages.Sign)


class Playing:
    def __init__(self, world: World, identity: Identity, peers: Peers, ledger: Ledger) -> None:
        self._world, self._identity, self._peers = world, identity, peers
        self.ledger = ledger
        self.attendance = Attendance(world, identity, peers, ledger)
        self.latecomers = Latecomers(peers, ledger.roster)
        self._referee: Referee | None = None
        self._ending = False
        self._round_ended = self.attendance.clock.now
        self.showing_last_tile = False
        """Until the next tick, so that a round's last tile is on every screen before the audit begins."""
        self.reading: set[int] = set()
        """People who are still looking at the last round's result."""

    @property
    def referee(self) -> Referee | None:
        if self.ledger.round is None:
            self._referee = None
        elif self._referee is None or self._referee.log is not self.ledger.round:
            self._referee = Referee(self._world, self._identity, self._peers, self.ledger, self.attendance)
        return self._referee

    @property
    def seconds_left(self) -> float | None:
        return self.referee.seconds_left if self.referee else None

    @property
    def is_calm(self) -> bool:
        """Everybody is here, and one of them has all the time in the world for a move."""
        log, seats, seated = self.ledger.round, self.ledger.roster.seats, self._peers.seated
        waits = log is not None and log.turn in seated and self.ledger.terms.turn_seconds is None
        return waits and all(seat.bot or n in seated for n, seat in enumerate(seats))

    def status(self, status: messages.Status) -> messages.Status:
        attendance = self.attendance
        return replace(
            status,
            reading=tuple(sorted(self.reading)),
            missing=attendance.awaited,
            stopped=self.ledger.terms.turn_seconds is not None and not attendance.clock.is_running,
            seedless=self.referee is not None and self.referee.is_seedless,
            paused=attendance.pause.is_on,
            by=attendance.pause.by,
            promised=self.latecomers.promises,
            outdated=self.outdated(),
        )

    def defers(self, message: Message) -> bool:
        if self.attendance.is_holding:
            return isinstance(message, _RECORDED)
        seedless = self.referee is not None and self.referee.is_seedless
        return isinstance(message, messages.Move) and (seedless or self.attendance.pause.is_on)

    def outdated(self, *, but: int | None = None) -> tuple[str, ...]:
        """The players, here or not, whose copies are older. One without a key is gone for good if away."""
        return tuple(
            seat.name
            for n, seat in enumerate(self.ledger.roster.seats)
            if n != but and ((peer := self._peers.seated.get(n)) or seat.key)
            if (peer.hello.edition if peer else seat.edition) < limits.EVENING_EDITION
        )

    def pause(self, peer: Peer, *, paused: bool) -> None:
        by = HOST if peer.link == LOCAL and peer.seat is None else peer.own_seat()
        log, timed = self.ledger.round, self.ledger.terms.turn_seconds is not None
        if paused and timed and log and any(log.deal.holder(seat) == seat for seat in self._peers.seated):
            # Such a seat moves for its own clock, which an older copy would not stop.
            require_updates(self.outdated())
        self.attendance.pause.turn(by, on=paused)
        for older in self._peers.seated.values():
            if paused and older.hello.person and older.is_outdated:
                self._world.send(older.link, Refusal("paused", say.PAUSED(name=peer.name)).sent())

    def give_seat(self, name: str, seat: int) -> None:
        peer = self._peers.waiter(name)
        require_updates(self.outdated(but=seat))
        self.latecomers.promise(peer, seat)

    def end_early(self) -> None:
        require_updates(self.outdated())
        self.attendance.pause.turn(HOST, on=False)
        if not self.attendance.is_live or self.attendance.is_waiting:
            self.attendance.carry_on()
        self._ending = True

    def append(self, entry: Entry) -> None:
        self._peers.append(self.ledger, entry)
        log = self.ledger.round
        if isinstance(entry, entries.Moved) and log and log.deal.ask.step == "open":
            self.showing_last_tile = True
            self._world.tick_soon()
        elif isinstance(entry, entries.RoundOver):
            self._round_ended = self.attendance.clock.now
            if not self.ledger.match.over:
                self.reading = {seat for seat, peer in self._peers.seated.items() if peer.hello.person}

    def step(self) -> bool:
        if self.showing_last_tile:
            return False
        seated, entry = len(self._peers.seated), self.attendance.next_entry()
        if self.attendance.is_holding:
            if self.referee is not None:
                self.referee.show_hands()
        elif entry := entry or self._next_entry():
            self.append(entry)
            return True
        return len(self._peers.seated) != seated

    def receive(
        self, peer: Peer, message: messages.Move | messages.Step | messages.Sign | messages.Seed
    ) -> None:
        referee, ledger = self.referee, self.ledger
        if isinstance(message, messages.Sign):
            seat = peer.own_seat()
            if peer.key is not None and message.round == len(ledger.outcomes) > ledger.signed.get(seat, 0):
                peer.check(statements.agreement(seat, ledger.closing_head), message.proof)
                self.append(entries.Signed(seat, message.proof))
        elif referee is None:
            raise Refusal("stale", say.NO_ROUND)
        elif isinstance(message, messages.Move):
            self.append(referee.judge_move(peer, message))
        elif isinstance(message, messages.Step):
            self.append(referee.judge_step(peer, message))
        else:
            referee.inherit(peer, message)

    def hand_over(self) -> bool:
        """Leave the table to the others. False if none of them can host it."""
        roster, seated, own = self.ledger.roster, self._peers.seated, self._peers.own.seat
        able = [seated[seat] for seat in roster.after_host() if seat in seated and seated[seat].address]
        if not able:
            return False
        heir = max(able, key=lambda peer: (-len(self._apart_from(peer)), peer.key in roster.nodes))
        assert heir.key is not None
        log = self.ledger.round
        if own is not None:
            self.append(entries.Away(own, left=True))
            if log and not log.deal.outlives_its_host and log.result is None:
                # A new host must void this round. If all are stopping, or this one is soon back, it need not.
                return True
        if self.referee and (box := self.referee.boxed_seed(heir.key)):
            self._world.send(heir.link, messages.Seed(self.referee.log.deal.ctx, box))
        for peer in self._apart_from(heir):
            self._world.send(peer.link, messages.Apart(heir.own_seat()))
        self.append(entries.HandOver(heir.own_seat()))
        return True

    def _next_entry(self) -> Entry | None:
        log = self.ledger.round
        # A round that is played out still gets its score, unless it would have to wait for somebody.
        closing = log and log.deal.ask.step == "open" and log.deal.waiting <= {HOST, *self._peers.seated}
        if self._ending and not (closing or self.ledger.match.over):
            self._peers.dismiss_older_watchers()
            return self.ledger.last_word()
        return self.referee.next_entry() if self.referee else self._between_rounds()

    def _seat_latecomer(self) -> Entry | None:
        if (due := self.latecomers.next_due()) is None or self.outdated(but=due[0]):
            return None
        seat, peer = due
        self._peers.dismiss_older_watchers()
        peer.seat, peer.name = seat, seat_name(peer.name, self.ledger.roster.names)
        self._peers.add(peer)
        self.attendance.arrived(peer)
        return entries.Seated(seat, peer.sitter)

    def _apart_from(self, heir: Peer) -> list[Peer]:
        """Players who came by another of this machine's networks. One on this very machine is on all."""
        remote = (
            peer for peer in self._peers.seated.values() if peer.address and not is_loopback(peer.network)
        )
        return [] if is_loopback(heir.network) else [peer for peer in remote if peer.network != heir.network]

    def _between_rounds(self) -> Entry | None:
        ledger, seated, attendance = self.ledger, self._peers.seated, self.attendance
        pause = min(limits.READING_SECONDS, ledger.terms.turn_seconds or limits.READING_SECONDS)
        self.reading = (
            self.reading & seated.keys() if attendance.clock.now - self._round_ended < pause else set()
        )
        if not attendance.clock.is_running or self.reading:
            return None
        if not ledger.match.over and (seating := self._seat_latecomer()):
            return seating
        if not attendance.all_accounted_for:
            return None
        if not ledger.match.over:
            return ledger.next_shuffle(ledger.chain.head)
        # The last signatures show that the table has seen the end, so no part of it can replay the round.
        last = len(ledger.outcomes)
        unsigned = [peer for seat, peer in seated.items() if peer.key and ledger.signed.get(seat) != last]
        for peer in unsigned:
            attendance.dismiss_if_slow(peer, self._round_ended, limits.STEP_SECONDS)
        return None if unsigned else ledger.last_word()
