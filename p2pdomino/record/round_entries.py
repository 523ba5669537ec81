"""What public facts allow of the entries inside a round. Each function applies one, or raises `Foul`."""

from p2pdomino.fair.deal import HOST, Foul
from p2pdomino.record.audit import audit, round_over
from p2pdomino.record.outcome import Outcome, Void
from p2pdomino.record.roster import Roster
from p2pdomino.record.round_log import RoundLog, Timing
from p2pdomino.rules import IllegalMove, Opener
from p2pdomino.wire import entries
from p2pdomino.wire.fields import Terms


def require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise Foul(HOST, otherwise)


def stepped(log: RoundLog, roster: Roster, entry: entries.Stepped) -> None:
    require(log.timing(entry) is not Timing.STALE, "recorded a step of the deal twice or out of order")
    if entry.who != HOST:
        statement = log.step_statement(entry.who, entry.after, entry.step, entry.data)
        log.chain.expect(roster, entry.who, statement, entry.proof)
    try:
        log.take(entry)
    except Foul as foul:
        if foul.who == HOST or roster.seats[foul.who].key is not None:
            raise
        # Without a signature, the record shows only that the host let it in.
        raise Foul(HOST, f"recorded that {roster.name(foul.who)} {foul.what}") from None
    if log.deal.opened:
        audit(log, roster.names)


def dealt(log: RoundLog, roster: Roster, entry: entries.Dealt) -> None:
    require(log.position is None and not log.deal.waiting, "announced the deal before it was done, or twice")
    roster.at(entry.starter)
    opener = None
    if entry.opener is not None:
        roster.at(entry.opener)
        called = [tile for tile in log.deal.plan.calls if str(tile) == entry.tile]
        require(bool(called), "announced an opening tile that the rules do not call")
        opener = Opener(entry.opener, called[0])
    require(log.deal.announcement() in (None, (entry.starter, opener)), "announced a false opener")
    log.begin(entry.starter, opener)


def moved(log: RoundLog, roster: Roster, terms: Terms, entry: entries.Moved) -> None:
    seat = roster.at(entry.seat)
    if log.turn != entry.seat:
        raise Foul(HOST, f"recorded a move for {seat.name} out of turn")
    holds_own = log.deal.holder(entry.seat) == entry.seat
    entitled = {
        "player": not seat.bot,
        "bot": bool(seat.bot),
        "stand_in": seat.stand_in and not holds_own,
        "clock": terms.turn_seconds is not None,
    }
    if not entitled[entry.by]:
        raise Foul(HOST, f"made a move for {seat.name} without the right to")
    if entry.by == "player" or holds_own:
        statement = log.move_statement(entry.seat, entry.move, entry.by, entry.unlock)
        log.chain.expect(roster, entry.seat, statement, entry.proof)
    try:
        move = log.judge(entry.seat, entry.move, entry.unlock)
    except IllegalMove as error:
        raise Foul(HOST, f'allowed {seat.name} a move that anyone can see is illegal: "{error}"') from None
    log.apply(entry.seat, move)


def outcome(log: RoundLog, roster: Roster, entry: entries.RoundOver) -> Outcome:
    if log.result is None:
        raise Foul(HOST, "ended the round before it was played out and opened")
    true = round_over(log)
    if (entry.scores, entry.totals) != (true.scores, true.totals):
        told, counted = list(entry.scores[:8]), list(true.scores)
        raise Foul(HOST, f"announced a false score: {told}, where the tiles give {counted}")
    require(entry == true, "announced false winners or hands")
    unseeded = tuple(n for n, seat in enumerate(roster.seats) if not seat.bot and n not in log.deal.parties)
    return Outcome(log.deal.plan.number, log.result, true.totals, unseeded)


def void(log: RoundLog, roster: Roster, terms: Terms, entry: entries.Void) -> Void:
    log.deal.inspect()
    needed = log.deal.parties if terms.sealed else log.deal.waiting
    gone = {who for who in needed if who != HOST and roster.seats[who].away}
    if log.orphaned or (log.changed_host and HOST in log.deal.parties):
        gone.add(HOST)
    allowed = log.result is None and bool(entry.missing) and gone.issuperset(entry.missing)
    require(allowed, "dropped a round although nobody that it needed was missing")
    names = (log.host_name if who == HOST else roster.names[who] for who in sorted(set(entry.missing)))
    return Void(log.deal.plan.number, tuple(names))
