"""The record, understood. Host, guests, `verify` and `replay` all read entries with this one class.

Invariants:
- Its state is a function of the entries alone.
- An entry that public facts do not allow raises `CheckFailed` with the culprit's name, and ends the ledger.
- Nobody is named before the signatures are checked, so damage is never mistaken for cheating.
- Whoever is named signed the bytes that convict them.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import cast

from p2pdomino.errors import CheckFailed
from p2pdomino.fair.deal import HOST, Foul
from p2pdomino.fair.dealers import Dealer, fair_deal
from p2pdomino.fair.hashing import digest
from p2pdomino.rules import IllegalMove, Match, Opener, Rules
from p2pdomino.table import statements
from p2pdomino.table.audit import audit, round_over
from p2pdomino.table.chain import Chain, Damaged
from p2pdomino.table.roster import Roster
from p2pdomino.table.round_log import RoundLog, Timing
from p2pdomino.table.scene import Outcome, Void
from p2pdomino.wire import entries
from p2pdomino.wire.entries import ENTRIES, Entry
from p2pdomino.wire.fields import Terms
from p2pdomino.wire.frames import Fields, Malformed, unpack


def rules_of(terms: Terms) -> Rules:
    return Rules.named(terms.game, **terms.rules)


class Ledger:
    def __init__(self, first: bytes, dealer: Dealer = fair_deal) -> None:
        self._dealer = dealer
        self.chain = Chain()
        try:
            opening = ENTRIES.read(unpack(first))
        except Malformed:
            opening = None
        if not isinstance(opening, entries.Match):
            raise Damaged(0, 0, "does not open a match")
        self.chain.append(first, opening.host)
        self.chain.settle()
        self.opening = opening
        self.terms = opening.terms
        self.rules = rules_of(self.terms)
        self.match = Match(self.rules, len(opening.seats))
        try:
            self.roster = Roster(opening.seats, opening.host)
        except Foul as foul:
            raise CheckFailed(f"The host {foul.what}.") from None
        if any(seat.bot and seat.key for seat in self.roster.seats):
            raise CheckFailed("The host seated a player as a bot, to leave them out of the shuffle.")
        self.round: RoundLog | None = None
        self.last_round: RoundLog | None = None
        self.outcomes: list[Outcome] = []
        self.voids: list[Void] = []
        self.closing_head = b""
        """The running hash at the last round's end, which is what players sign."""
        self.signed: dict[int, int] = {}
        """By seat, the last round that it signed."""
        self.handed_over = False
        """The newest entry names a new host, so the old one is expected to hang up."""
        self.over = False

    @classmethod
    def read(cls, frames: Sequence[bytes], dealer: Dealer = fair_deal) -> "Ledger":
        ledger = cls(frames[0], dealer)
        for frame in frames[1:]:
            ledger.add(frame)
        ledger.inspect()
        return ledger

    def inspect(self) -> None:
        """Make every check that was put off."""
        self.chain.settle()
        if self.round is not None:
            with self._blaming():
                self.round.deal.inspect()

    @property
    def rank(self) -> tuple[int, int, int]:
        """Of two copies of a record, the one with the higher rank is the longer."""
        return len(self.outcomes), self.roster.term, len(self.chain)

    def next_shuffle(self, head: bytes) -> entries.Shuffle:
        """The only `shuffle` that may follow the entry with this running hash."""
        number = self.match.number
        attempt = 1 + sum(void.number == number for void in self.voids)
        ctx = digest("ctx", head, number, attempt)
        return entries.Shuffle(number, attempt, ctx, self.roster.parties(self.terms.sealed))

    def add(self, frame: bytes, fields: Fields | None = None) -> Entry | None:
        """Read the next entry. Returns None for a kind that a later release added."""
        try:
            fields = fields or unpack(frame)
            entry = ENTRIES.read(fields)
            if fields.get("n") != len(self.chain):
                raise Malformed("it has the wrong number")
        except Malformed as error:
            self.chain.append(frame, self.roster.host)
            with self._blaming():
                raise Foul(HOST, f"signed an entry that cannot be read: {error}") from None
        author = self._author(entry)
        self.chain.append(frame, (author != HOST and self.roster.seats[author].key) or self.roster.host)
        with self._blaming():
            self._apply(entry)
        return entry

    def add_own(self, frame: bytes, entry: Entry) -> None:
        self.chain.append(frame, self.roster.host)
        with self._blaming():
            self._apply(entry)
        self.chain.vouch()

    def _author(self, entry: Entry | None) -> int:
        """A take-over is signed by the seat that takes over; every other entry by the host."""
        seats = self.roster.seats
        if isinstance(entry, entries.TakeOver) and entry.seat < len(seats) and seats[entry.seat].key:
            return entry.seat
        return HOST

    @contextmanager
    def _blaming(self) -> Iterator[None]:
        try:
            yield
        except Foul as foul:
            self.chain.settle()
            where = f"round {self.match.number}, entry {len(self.chain) - 1}"
            raise CheckFailed(f"{self.roster.name(foul.who)} {foul.what} ({where}).") from None

    def _apply(self, entry: Entry | None) -> None:
        if self.over:
            raise Foul(self._author(entry), "added to a match that was over")
        self.handed_over = isinstance(entry, entries.HandOver)
        match entry:
            case entries.Moved():
                self._moved(entry)
            case entries.Stepped():
                self._stepped(entry)
            case entries.Shuffle():
                self._shuffle(entry)
            case entries.Dealt():
                self._dealt(entry)
            case entries.RoundOver():
                self._round_over(entry)
            case entries.Void():
                self._void(entry)
            case entries.Signed():
                _require(self.roster.at(entry.seat).key is not None, "signed for a seat without a key")
                self._expect(entry.seat, statements.agreement(entry.seat, self.closing_head), entry.proof)
                self.signed[entry.seat] = len(self.outcomes)
            case entries.Said(seat=int(seat)):
                self._expect(seat, statements.chat(self.opening.id, seat, entry.text), entry.proof)
            case entries.Away() | entries.Back() | entries.StandIn():
                self._presence(entry)
            case entries.HandOver() | entries.TakeOver():
                self._new_host(entry)
            case entries.CarryOn():
                self.roster.nodes &= set(entry.nodes)
                self.roster.breaks_ties = True
            case entries.MatchOver():
                true = self.match.over and entries.MatchOver(
                    tuple(self.match.winners), tuple(self.match.totals)
                )
                _require(entry == true, "announced a false end of the match")
                self.over = True
            case entries.Match():
                raise Foul(HOST, "opened a match inside a match")

    def _expect(self, seat: int, statement: bytes, proof: bytes | None) -> None:
        sitter = self.roster.at(seat)
        if sitter.key is not None:
            self.chain.expect(self.roster.name(HOST), sitter.name, sitter.key, statement, proof)

    def _in_play(self) -> RoundLog:
        _require(self.round is not None, "recorded part of a round while none was in play")
        return cast(RoundLog, self.round)

    def _going_on(self) -> RoundLog:
        # A take-over may set entries aside, so going on after one would let a host play a round twice.
        log = self._in_play()
        _require(not log.orphaned, "went on with a round that had lost its host")
        return log

    def _shuffle(self, entry: entries.Shuffle) -> None:
        _require(self.round is None and not self.match.over, "began a round when none was due")
        _require(
            entry == self.next_shuffle(self.chain.heads[-2]), "left somebody or something out of the shuffle"
        )
        keyless = [who for who in entry.parties if who != HOST and self.roster.seats[who].key is None]
        _require(not (self.terms.sealed and keyless), "seated a player without a key at a sealed table")
        deal = self._dealer(self.terms.sealed, entry.ctx, self.match.plan(), entry.parties)
        self.round = RoundLog(self.chain, deal, self.roster.host, self.roster.name(HOST))

    def _stepped(self, entry: entries.Stepped) -> None:
        log = self._going_on()
        _require(log.timing(entry) is not Timing.STALE, "recorded a step of the deal twice or out of order")
        if entry.who != HOST:
            self._expect(
                entry.who, log.step_statement(entry.who, entry.after, entry.step, entry.data), entry.proof
            )
        try:
            log.take(entry)
        except Foul as foul:
            if foul.who == HOST or self.roster.seats[foul.who].key is not None:
                raise
            # Without a signature, the record shows only that the host let it in.
            raise Foul(HOST, f"recorded that {self.roster.name(foul.who)} {foul.what}") from None
        if log.deal.opened:
            audit(log, self.roster.names)

    def _dealt(self, entry: entries.Dealt) -> None:
        log = self._going_on()
        plan = log.deal.plan
        _require(
            log.position is None and not log.deal.waiting, "announced the deal before it was done, or twice"
        )
        self.roster.at(entry.starter)
        opener = None
        if entry.opener is not None:
            self.roster.at(entry.opener)
            called = [tile for tile in plan.calls if str(tile) == entry.tile]
            _require(bool(called), "announced an opening tile that the rules do not call")
            opener = Opener(entry.opener, called[0])
        _require(log.deal.announcement() in (None, (entry.starter, opener)), "announced a false opener")
        log.begin(entry.starter, opener)

    def _moved(self, entry: entries.Moved) -> None:
        log, seat = self._going_on(), self.roster.at(entry.seat)
        _require(log.turn == entry.seat, f"recorded a move for {seat.name} out of turn")
        holds_own = log.deal.holder(entry.seat) == entry.seat
        entitled = {
            "player": not seat.bot,
            "bot": bool(seat.bot),
            "stand_in": seat.stand_in and not holds_own,
            "clock": self.terms.turn_seconds is not None,
        }
        _require(entitled[entry.by], f"made a move for {seat.name} without the right to")
        if entry.by == "player" or holds_own:
            statement = log.move_statement(entry.seat, entry.move, entry.by, entry.unlock)
            self._expect(entry.seat, statement, entry.proof)
        try:
            move = log.judge(entry.seat, entry.move, entry.unlock)
        except IllegalMove as error:
            raise Foul(
                HOST, f'allowed {seat.name} a move that anyone can see is illegal: "{error}"'
            ) from None
        log.apply(entry.seat, move)

    def _round_over(self, entry: entries.RoundOver) -> None:
        log = self._in_play()
        if log.result is None:
            raise Foul(HOST, "ended the round before it was played out and opened")
        true = round_over(log, self.match.totals)
        told = (entry.scores, entry.totals) == (true.scores, true.totals)
        _require(
            told,
            f"announced a false score: {list(entry.scores[:8])}, where the tiles give {list(true.scores)}",
        )
        _require(entry == true, "announced false winners or hands")
        seats = self.roster.seats
        unseeded = tuple(n for n, seat in enumerate(seats) if not seat.bot and n not in log.deal.parties)
        self.outcomes.append(Outcome(self.match.number, log.result, true.totals, unseeded))
        self.match.add(log.result)
        self.closing_head = self.chain.head
        self.round, self.last_round = None, log

    def _void(self, entry: entries.Void) -> None:
        log = self._in_play()
        log.deal.inspect()
        needed = log.deal.parties if self.terms.sealed else log.deal.waiting
        gone = {who for who in needed if who != HOST and self.roster.seats[who].away}
        if log.orphaned or (log.changed_host and HOST in log.deal.parties):
            gone.add(HOST)
        allowed = log.result is None and bool(entry.missing) and gone.issuperset(entry.missing)
        _require(allowed, "dropped a round although nobody that it needed was missing")
        names = (
            log.host_name if who == HOST else self.roster.names[who] for who in sorted(set(entry.missing))
        )
        self.voids.append(Void(self.match.number, tuple(names)))
        self.round = self.last_round = None

    def _presence(self, entry: entries.Away | entries.Back | entries.StandIn) -> None:
        seat = self.roster.at(entry.seat)
        match entry:
            case entries.Away():
                seat.away, seat.left = True, entry.left
                if entry.left and seat.key is not None:
                    self.roster.nodes.discard(seat.key)
            case entries.Back():
                seat.away = seat.left = seat.stand_in = False
                seat.address = entry.address
            case entries.StandIn():
                _require(seat.away, f"put a bot in for {seat.name}, who was not away")
                seat.stand_in = True

    def _new_host(self, entry: entries.HandOver | entries.TakeOver) -> None:
        roster, key = self.roster, self.roster.at(entry.seat).key
        if key is None:
            raise Foul(HOST, "gave the table to a seat without a key")
        if isinstance(entry, entries.TakeOver):
            if entry.term <= roster.term:
                raise Foul(entry.seat, "took the table over with an old term")
            roster.term, roster.breaks_ties, orphaned = entry.term, False, True
        else:
            roster.nodes.discard(roster.host)
            roster.term += 1
            orphaned = self.terms.sealed and self.round is not None and HOST in self.round.deal.parties
        roster.host = key
        if self.round is not None:
            self.round.changed_host = True
            self.round.orphaned |= orphaned


def _require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise Foul(HOST, otherwise)
