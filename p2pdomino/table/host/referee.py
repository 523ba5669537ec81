"""The host's conduct of one round: its steps of the deal, judging guests, and moving for those who cannot.

All that it needs is in the ledger and the node's keepsake, so a referee made after a crash or a hand-over
goes on from wherever the record stops.
"""

from collections.abc import Callable

from p2pdomino.bots.levels import USUAL
from p2pdomino.fair.deal import HOST, STOP, Foul, Spoiled
from p2pdomino.fair.keys import NONCE_BYTES
from p2pdomino.record.audit import bears_out, round_over
from p2pdomino.record.ledger import Ledger
from p2pdomino.record.round_log import RoundLog, Timing
from p2pdomino.rules import DRAW, IllegalMove, Move, View
from p2pdomino.table import hand_box
from p2pdomino.table.effects import Think, World
from p2pdomino.table.host.peers import Peer, Room
from p2pdomino.table.identity import Identity
from p2pdomino.table.refusal import Refusal
from p2pdomino.wire import entries, limits, messages
from p2pdomino.wire.entries import Entry, Mover

# How long a bot seems to think when a person is watching.
_BEAT_SECONDS, _DRAW_BEAT_SECONDS = 0.7, 0.3


class Referee:
    def __init__(
        self, world: World, identity: Identity, room: Room, ledger: Ledger, dismiss: Callable[[Peer], None]
    ) -> None:
        assert ledger.round is not None
        self._world, self._key, self._room = world, identity.key, room
        self._ledger, self._dismiss = ledger, dismiss
        self.log: RoundLog = ledger.round
        self.seed = self._host_seed(identity.keepsake.inherited)
        self._party = self.log.deal.party(HOST, self.seed or b"")
        self._after, self._since = self.log.after, world.now
        self._ticket: int | None = None
        self._thought: Move | None = None

    @property
    def clock(self) -> float | None:
        """Seconds left for the turn in play."""
        allowed = self._ledger.terms.turn_seconds
        if allowed is None or self.log.turn is None:
            return None
        return max(0.0, self._since + allowed - self._world.now)

    def next_entry(self, *, live: bool) -> Entry | None:
        """What the host adds now. A host that is not `live` decides nothing for anybody who is missing."""
        log = self.log
        if log.after != self._after:
            self._after, self._since = log.after, self._world.now
            self._ticket = self._thought = None
        if log.result is not None:
            return round_over(log)
        if missing := self._missing():
            return entries.Void(missing)
        try:
            if HOST in log.deal.waiting:
                return entries.Stepped(HOST, log.deal.ask.step, log.after, self._party.answer(log.deal.ask))
            if log.deal.waiting:
                self._dismiss_silent(log.deal.waiting, self._since)
                return None
            if log.position is None:
                starter, opener = self._party.announcement()
                return (
                    entries.Dealt(starter, opener.seat, str(opener.tile))
                    if opener
                    else entries.Dealt(starter)
                )
            self._check_hands()
            self._tell_seats()
            return self._move_for_absent() if live else None
        except Spoiled:
            return entries.Stepped(HOST, STOP, log.after, b"")

    def step(self, peer: Peer, step: messages.Step) -> Entry:
        log, seat = self.log, peer.own_seat()
        entry = entries.Stepped(seat, step.step, step.after, step.data, step.proof if peer.key else None)
        timing = log.timing(entry)
        if timing is Timing.STALE or (timing is Timing.OUT_OF_ORDER and not self._ledger.terms.sealed):
            raise Refusal("stale", "The deal is not waiting for that step.")
        peer.check(log.step_statement(seat, step.after, step.step, step.data), step.proof)
        try:
            log.deal.vet(seat, step.data)
        except Foul as foul:
            raise Refusal("bad_step", f"That step was not taken: {foul.charge(peer.name)}.") from None
        return entry

    def move(self, peer: Peer, asked: messages.Move) -> Entry:
        log, seat = self.log, peer.own_seat()
        if log.turn is None or asked.id != log.after:
            raise Refusal("stale", "That turn is over, so the move changed nothing.")
        if log.turn != seat:
            raise Refusal("not_your_turn", f"It is {self._ledger.roster.names[log.turn]}'s turn.")
        holds_own = log.deal.holder(seat) == seat
        try:
            move = (
                log.judge(seat, asked.move, asked.unlock) if holds_own else self._view(seat).judge(asked.move)
            )
        except IllegalMove as error:
            raise Refusal(error.code, str(error)) from None
        except Foul:
            raise Refusal("bad_proof", "That key does not open that tile.") from None
        by: Mover = asked.by if holds_own and self.clock is not None else "player"
        unlock = asked.unlock if holds_own else self._unlock(seat, move)
        peer.check(log.move_statement(seat, str(move), by, unlock), asked.proof)
        return entries.Moved(seat, str(move), by, unlock, asked.proof if peer.key else None)

    def thought(self, ticket: int, move: Move) -> None:
        if ticket == self._ticket:
            self._thought = move

    def _host_seed(self, inherited: tuple[bytes, bytes] | None) -> bytes | None:
        """Its own for a round that this node began. It takes on no round whose audit would blame it."""
        log, ctx = self.log, self.log.deal.ctx
        if log.host_key == self._key.public:
            seed = self._key.seed(ctx, HOST)
        elif inherited and inherited[0] == ctx:
            seed = inherited[1]
        else:
            return None
        return seed if not log.changed_host or bears_out(log, self._ledger.roster.names, seed) else None

    def _check_hands(self) -> None:
        """Raises `Spoiled`, as soon as a hand that the host holds at a sealed table is."""
        for seat in range(self.log.deal.plan.players):
            if self._ledger.terms.sealed and self.log.deal.holder(seat) == HOST:
                self.log.hand(seat, self._party.tiles(seat))

    def _missing(self) -> tuple[int, ...]:
        log, seats = self.log, self._ledger.roster.seats
        if log.orphaned or (self.seed is None and HOST in log.deal.parties):
            return (HOST,)
        needed = log.deal.parties if self._ledger.terms.sealed else sorted(log.deal.waiting)
        return tuple(who for who in needed if who != HOST and seats[who].stand_in)

    def _dismiss_silent(self, seats: set[int], since: float) -> None:
        patience = max(self._ledger.terms.grace_seconds, limits.STEP_SECONDS)
        for seat in sorted(seats):
            peer = self._room.seated.get(seat)
            if peer and self._room.is_holding_up(peer, since, patience):
                self._dismiss(peer)

    def _tell_seats(self) -> None:
        log, deal, turn = self.log, self.log.deal, self.log.turn
        for seat, peer in self._room.seated.items():
            if deal.holder(seat) != HOST:
                continue
            if peer.told_tiles != (given := (deal.ctx, len(deal.places[seat]))):
                tiles, peer.told_tiles = self._party.tiles(seat), given
                if peer.key is None:
                    hand = messages.Hand(deal.ctx, tuple(map(str, tiles)))
                else:
                    hand = hand_box.boxed(deal, tiles, self._key, peer.key, self._world.random(NONCE_BYTES))
                self._world.send(peer.link, hand)
            if seat == turn and peer.told_turn != log.after:
                peer.told_turn = log.after
                # A list of moves would show a boxed hand to the whole network.
                if peer.hello.legal and peer.key is None:
                    legal = tuple(map(str, self._view(seat).legal_moves))
                    self._world.send(peer.link, messages.Turn(log.after, legal))

    def _move_for_absent(self) -> Entry | None:
        log, turn = self.log, self.log.turn
        assert turn is not None
        seat = self._ledger.roster.seats[turn]
        if not (seat.bot or seat.stand_in or self.clock == 0):
            return None
        if log.deal.holder(turn) != HOST:
            # Only the seat's own node knows its tiles, so that node makes the move for the clock.
            self._dismiss_silent({turn}, self._since + (self._ledger.terms.turn_seconds or 0))
            return None
        if self._ticket is None:
            self._ticket, view = self._world.number(), self._view(turn)
            if len(view.legal_moves) == 1:
                self._thought = view.legal_moves[0]
            else:
                self._world.do(Think(self._ticket, seat.bot or USUAL, view))
        move = self._thought
        if move is None or self._world.now < self._since + self._beat(move):
            return None
        by: Mover = "bot" if seat.bot else "stand_in" if seat.stand_in else "clock"
        return entries.Moved(turn, str(move), by, self._unlock(turn, move))

    def _beat(self, move: Move) -> float:
        if not any(peer.hello.person for peer in self._room.seated.values()):
            return 0
        return _DRAW_BEAT_SECONDS if move is DRAW else _BEAT_SECONDS

    def _view(self, seat: int) -> View:
        assert self.log.position is not None
        return View.of(self.log.position, seat, *self.log.hand(seat, self._party.tiles(seat)))

    def _unlock(self, seat: int, move: Move) -> bytes:
        return b"" if move.tile is None else self._party.unlock(seat, move.tile)
