"""A record as a series of table states, to step through."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass

from p2pdomino.node.events import Event
from p2pdomino.node.projection import event_of, watcher_state
from p2pdomino.node.record.ledger import Ledger
from p2pdomino.node.record.round_log import RoundLog
from p2pdomino.node.table_state import TableState
from p2pdomino.rules import Tile
from p2pdomino.wire import entries

Hands = tuple[tuple[Tile, ...], ...]


@dataclass(frozen=True, slots=True)
class Snapshot:
    """One step of a replay."""

    state: TableState
    events: tuple[Event, ...]
    hands: Hands | None
    """None in a round that was never opened."""


def snapshots_of(record: Sequence[bytes]) -> list[Snapshot]:
    ledger = Ledger(record[0])
    steps: list[tuple[TableState, tuple[Event, ...], RoundLog | None, int]] = []
    for entry in itertools.chain([ledger.match_entry], map(ledger.add, record[1:])):
        event = event_of(ledger, entry)
        if event or isinstance(entry, entries.Dealt):
            state = watcher_state(ledger)
            log = (ledger.round or ledger.last_round) if state.view else None
            steps.append((state, (event,) if event else (), log, len(log.moves) if log else 0))
    ledger.chain.verify_signatures()
    # A round's hands are known only from its end.
    hands = {log: _hands_by_move(log) for log in {step[2] for step in steps} if log and log.result}
    return [Snapshot(state, news, hands[log][n] if log in hands else None) for state, news, log, n in steps]


def _hands_by_move(log: RoundLog) -> list[Hands]:
    game = log.deal.round(log.order, log.starter)
    seats = range(log.deal.plan.players)
    hands = [tuple(game.hand(seat) for seat in seats)]
    for _, move in log.moves:
        game.play(move)
        hands.append(tuple(game.hand(seat) for seat in seats))
    return hands
