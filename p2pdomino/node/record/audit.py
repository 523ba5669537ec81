"""The audit: once the seeds are open, play the round again with every hand face up."""

from collections.abc import Sequence

from p2pdomino.fair.deal import HOST, Foul
from p2pdomino.i18n import phrase
from p2pdomino.node.record.round_log import RoundLog
from p2pdomino.rules import PASS, IllegalMove, Move, Round, Tile
from p2pdomino.wire.entries import RoundOver

FALSE_LOT_TILES = phrase("{who} showed tiles for the lot that the seeds do not give")


def audit(log: RoundLog, names: Sequence[str]) -> None:
    """Give the log its true order and result, or raise `Foul`."""
    deal = log.deal
    order, starter = deal.audit()
    if deal.stopped_by is not None:
        why = phrase("{who} stopped the round to see the tiles, although nothing was wrong")
        raise Foul(deal.stopped_by, why)
    result = _replay(log, names, order, starter).result
    _check_lot(log, deal.seeds.get(HOST, b""))
    log.order, log.result = order, result


def would_pass_audit(log: RoundLog, names: Sequence[str], host_seed: bytes) -> bool:
    """For a host that inherits a round: whether the round so far would pass the audit with this seed."""
    deal = log.deal
    if HOST in deal.commitments and not deal.is_committed_to(HOST, host_seed):
        return False
    try:
        if log.position is not None and (dealt := deal.dealt_with(host_seed)):
            _replay(log, names, *dealt)
            _check_lot(log, host_seed)
    except Foul:
        return False
    return True


def _check_lot(log: RoundLog, host_seed: bytes) -> None:
    if log.lot and log.lot != log.deal.lot_shown(host_seed):
        raise Foul(HOST, FALSE_LOT_TILES)


def _replay(log: RoundLog, names: Sequence[str], order: Sequence[Tile], starter: int) -> Round:
    deal = log.deal
    if starter != log.starter:
        charge = phrase("{who} let {name} start, but the lot fell on {other}")
        raise Foul(HOST, charge, name=names[log.starter], other=names[starter])
    game = deal.round(order, starter)
    if game.opener != log.opener:
        raise Foul(HOST, phrase("{who} announced an opener that the seeds do not give: the deal was stacked"))
    for number, (seat, move) in enumerate(log.moves, 1):
        try:
            game.play(move)
        except IllegalMove:
            raise _illegal(game, deal.holder(seat), names[seat], number, move) from None
    return game


def _illegal(game: Round, holder: int, name: str, number: int, move: Move) -> Foul:
    """The blame goes to whoever could see the hand, because that is who judged the move."""
    assert game.turn is not None
    instead = game.legal_moves()[0]
    if move is PASS:
        own = phrase("{who} passed on move {number} while bound to play {instead}")
        allowed = phrase("{who} let {name} pass on move {number} while bound to play {instead}")
    elif move.tile is None:
        own = phrase("{who} drew on move {number} while bound to play {instead}")
        allowed = phrase("{who} let {name} draw on move {number} while bound to play {instead}")
    elif move.tile in game.hand(game.turn):
        own = phrase("{who} laid {tile} on move {number} while bound to play {instead}")
        allowed = phrase("{who} let {name} lay {tile} on move {number} while bound to play {instead}")
    else:
        own = phrase("{who} laid {tile} on move {number} but the seeds did not give them that tile")
        allowed = phrase(
            "{who} let {name} lay {tile} on move {number} but the seeds did not give them that tile"
        )
    what = allowed if holder == HOST else own
    return Foul(holder, what, name=name, number=number, tile=move.tile, instead=instead)


def round_over(log: RoundLog) -> RoundOver:
    """The one entry that may close an audited round."""
    result, plan = log.result, log.deal.plan
    assert result is not None
    return RoundOver(
        winners=tuple(result.winners),
        blocked=result.blocked,
        scores=tuple(result.scores),
        totals=tuple(total + score for total, score in zip(plan.totals, result.scores, strict=True)),
        hands=tuple(tuple(str(tile) for tile in plan.tiles if tile in hand) for hand in result.hands),
    )
