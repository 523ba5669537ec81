"""What public facts allow of the entries inside a round. Each function applies one, or raises `Foul`."""

from p2pdomino.fair.deal import HOST, Foul
from p2pdomino.phrases import Template
from p2pdomino.phrases import record as say
from p2pdomino.record.audit import audit, round_over
from p2pdomino.record.outcome import Outcome, Void
from p2pdomino.record.roster import Roster
from p2pdomino.record.round_log import RoundLog, Timing
from p2pdomino.rules import IllegalMove, Opener
from p2pdomino.wire import entries
from p2pdomino.wire.fields import Terms

_MOST_QUOTED = 8  # of the scores that a host told, however many it sent


def require(holds: bool, otherwise: Template, **details: object) -> None:
    if not holds:
        raise Foul(HOST, otherwise, **details)


def stepped(log: RoundLog, roster: Roster, entry: entries.Stepped) -> None:
    require(log.timing(entry) is not Timing.STALE, say.RECORDED_OUT_OF_ORDER)
    if entry.who != HOST:
        statement = log.step_statement(entry.who, entry.after, entry.step, entry.data)
        log.chain.expect(roster, entry.who, statement, entry.proof)
    try:
        log.take(entry)
    except Foul as foul:
        if foul.who == HOST or roster.seats[foul.who].key is not None:
            raise
        # Without a signature, the record shows only that the host let it in.
        raise Foul(HOST, say.RECORDED_THAT, charge=foul.charge(roster.name(foul.who))) from None
    if log.deal.opened:
        audit(log, roster.names)


def dealt(log: RoundLog, roster: Roster, entry: entries.Dealt) -> None:
    require(log.position is None and not log.deal.waiting, say.EARLY_DEAL)
    roster.at(entry.starter)
    opener = None
    if entry.opener is not None:
        roster.at(entry.opener)
        called = [tile for tile in log.deal.plan.calls if str(tile) == entry.tile]
        require(bool(called), say.UNCALLED_TILE)
        opener = Opener(entry.opener, called[0])
    require(log.deal.announcement() in (None, (entry.starter, opener)), say.FALSE_OPENER)
    tiles = {str(tile): tile for tile in log.deal.plan.rules.tiles} if entry.lot else {}
    whole = all(len(draw) == len(roster.seats) and tiles.keys() >= set(draw) - {None} for draw in entry.lot)
    require(whole, say.FALSE_LOT_TILES)
    log.lot = tuple(tuple(tiles[text] if text else None for text in draw) for draw in entry.lot)
    log.begin(entry.starter, opener)


def moved(log: RoundLog, roster: Roster, terms: Terms, entry: entries.Moved) -> None:
    seat = roster.at(entry.seat)
    if log.turn != entry.seat:
        raise Foul(HOST, say.OUT_OF_TURN, name=seat.name)
    holds_own = log.deal.holder(entry.seat) == entry.seat
    entitled = {
        "player": not seat.bot,
        "bot": bool(seat.bot),
        "stand_in": seat.stand_in and (seat.stays or not holds_own),
        "clock": terms.turn_seconds is not None,
    }
    if not entitled[entry.by]:
        raise Foul(HOST, say.NO_RIGHT, name=seat.name)
    if entry.by == "player" or holds_own:
        statement = log.move_statement(entry.seat, entry.move, entry.by, entry.unlock)
        log.chain.expect(roster, entry.seat, statement, entry.proof)
    try:
        move = log.judge(entry.seat, entry.move, entry.unlock)
    except IllegalMove as error:
        raise Foul(HOST, say.PLAINLY_ILLEGAL, name=seat.name, why=error.phrase) from None
    if entry.by in ("stand_in", "clock"):
        log.helped.add(len(log.moves))
    log.apply(entry.seat, move)


def outcome(log: RoundLog, roster: Roster, entry: entries.RoundOver) -> Outcome:
    if log.result is None:
        raise Foul(HOST, say.EARLY_END)
    true = round_over(log)
    if (entry.scores, entry.totals) != (true.scores, true.totals):
        told, counted = list(entry.scores[:_MOST_QUOTED]), list(true.scores)
        raise Foul(HOST, say.FALSE_SCORE, told=told, counted=counted)
    require(entry == true, say.FALSE_WINNERS)
    unseeded = tuple(n for n, seat in enumerate(roster.seats) if not seat.bot and n not in log.deal.parties)
    played = (
        log.deal.round(log.order, log.starter),
        tuple(move for _, move in log.moves),
        frozenset(log.helped),
    )
    return Outcome(log.deal.plan.number, log.result, true.totals, unseeded, roster.names, *played)


def void(log: RoundLog, roster: Roster, entry: entries.Void) -> Void:
    log.deal.inspect()
    gone = {who for who in log.deal.needed if who != HOST and roster.seats[who].away}
    if log.orphaned or (log.changed_host and HOST in log.deal.parties):
        gone.add(HOST)
    allowed = log.result is None and bool(entry.missing) and gone.issuperset(entry.missing)
    require(allowed, say.NEEDLESS_VOID)
    host = say.within_a_sentence(log.host_name)
    names = (host if who == HOST else roster.names[who] for who in sorted(set(entry.missing)))
    return Void(log.deal.plan.number, tuple(names))
