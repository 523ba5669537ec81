"""The host's conduct of one match: rounds one after another, the pauses between them, and the end."""

from collections.abc import Callable

from p2pdomino.fair.deal import HOST
from p2pdomino.fair.keys import NONCE_BYTES
from p2pdomino.record import statements
from p2pdomino.record.ledger import Ledger
from p2pdomino.table.effects import LOCAL, Wake, World
from p2pdomino.table.host.attendance import Attendance
from p2pdomino.table.host.peers import Peer, Room
from p2pdomino.table.host.referee import Referee
from p2pdomino.table.identity import Identity
from p2pdomino.table.refusal import Refusal
from p2pdomino.wire import entries, limits, messages
from p2pdomino.wire.entries import Entry


class Sitting:
    def __init__(
        self, world: World, identity: Identity, room: Room, ledger: Ledger, dismiss: Callable[[Peer], None]
    ) -> None:
        self._world, self._identity, self._room, self._dismiss = world, identity, room, dismiss
        self.ledger = ledger
        self.attendance = Attendance(world, room, ledger)
        self._referee: Referee | None = None
        self._round_ended = world.now
        self.pausing = False
        """Until the next tick, so that a round's last tile is on every screen before the audit begins."""
        self.reading: set[int] = set()
        """People who are still looking at the last round's result."""

    @property
    def referee(self) -> Referee | None:
        if self.ledger.round is None:
            self._referee = None
        elif self._referee is None or self._referee.log is not self.ledger.round:
            self._referee = Referee(self._world, self._identity, self._room, self.ledger, self._dismiss)
        return self._referee

    @property
    def is_calm(self) -> bool:
        """Everybody is here, and one of them has all the time in the world for a move."""
        log, seats = self.ledger.round, self.ledger.roster.seats
        waits = log is not None and log.turn in self._room.seated and self.ledger.terms.turn_seconds is None
        return waits and all(seat.bot or n in self._room.seated for n, seat in enumerate(seats))

    def append(self, entry: Entry) -> None:
        self._room.append(self.ledger, entry)
        log = self.ledger.round
        if isinstance(entry, entries.Moved) and log and log.deal.ask.step == "open":
            self.pausing = True
            self._world.do(Wake())
        elif isinstance(entry, entries.RoundOver):
            self._round_ended = self._world.now
            if not self.ledger.match.over:
                self.reading = {seat for seat, peer in self._room.seated.items() if peer.hello.person}

    def advance(self) -> None:
        while not self.pausing:
            length = len(self.ledger.chain)
            self.attendance.advance()
            live, referee = self.attendance.cut_off_since is None, self.referee
            if entry := referee.next_entry(live=live) if referee else self._between_rounds(live):
                self.append(entry)
            if len(self.ledger.chain) == length:
                return

    def receive(self, peer: Peer, message: messages.Move | messages.Step | messages.Sign) -> None:
        seat, referee, ledger = peer.own_seat(), self.referee, self.ledger
        if isinstance(message, messages.Sign):
            due = message.round == len(ledger.outcomes) > ledger.signed.get(seat, 0)
            if due and peer.key is not None and not ledger.over:
                peer.check(statements.agreement(seat, ledger.closing_head), message.proof)
                self.append(entries.Signed(seat, message.proof))
        elif referee is None:
            raise Refusal("stale", "No round is being played just now.")
        elif isinstance(message, messages.Move):
            self.append(referee.move(peer, message))
        else:
            self.append(referee.step(peer, message))

    def hand_over(self) -> bool:
        """Give the table to the next seat that can host it. False if there is none."""
        roster, seated = self.ledger.roster, self._room.seated
        able = [seated[seat] for seat in roster.after_host() if seat in seated and seated[seat].address]
        if self.ledger.over or not able:
            return False
        heir = next((peer for peer in able if peer.key in roster.nodes), able[0])
        assert heir.key is not None
        # On disk before the seed leaves: after a crash here, the round must not go on under this host.
        self._identity.change(left=True, resigned=True)
        referee = self.referee
        if referee and referee.seed and not self.ledger.terms.sealed and HOST not in referee.log.deal.seeds:
            box = self._identity.key.box(heir.key, referee.seed, self._world.random(NONCE_BYTES))
            self._world.send(heir.link, messages.Seed(referee.log.deal.ctx, box))
        if (own := self._room.peers[LOCAL].seat) is not None:
            self.attendance.lost(own, left=True)
        self.append(entries.HandOver(heir.own_seat()))
        return True

    def _between_rounds(self, live: bool) -> Entry | None:
        ledger, seated, now = self.ledger, self._room.seated, self._world.now
        pause = min(limits.READING_SECONDS, ledger.terms.turn_seconds or limits.READING_SECONDS)
        self.reading = self.reading & seated.keys() if now - self._round_ended < pause else set()
        if ledger.over or not live or self.reading or not self.attendance.all_accounted_for:
            return None
        if not ledger.match.over:
            return ledger.next_shuffle(ledger.chain.head)
        # The last signatures show that the table has seen the end, so no part of it can replay the round.
        last = len(ledger.outcomes)
        unsigned = [peer for seat, peer in seated.items() if peer.key and ledger.signed.get(seat) != last]
        for peer in unsigned:
            if self._room.is_holding_up(peer, self._round_ended, limits.STEP_SECONDS):
                self._dismiss(peer)
        return (
            None if unsigned else entries.MatchOver(tuple(ledger.match.winners), tuple(ledger.match.totals))
        )
