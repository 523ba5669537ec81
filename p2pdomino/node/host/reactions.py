"""Who may react, and when. Reactions pass through the host, and are in no record."""

from p2pdomino.node.host.peers import Peer
from p2pdomino.node.record.ledger import Ledger
from p2pdomino.node.record.round_log import RoundLog
from p2pdomino.node.refusal import Refusal
from p2pdomino.wire.commands import Reaction
from p2pdomino.wire.messages import Reacted


class Reactions:
    def __init__(self) -> None:
        self._slammed: RoundLog | None = None

    def judge(self, peer: Peer, reaction: Reaction, ledger: Ledger | None, now: float) -> Reacted:
        """What to tell everybody. Raises `Refusal`."""
        if reaction == "slam":
            self._take_slam(peer.own_seat(), ledger)
        elif ledger and _could_signal(ledger):
            raise Refusal.of("partners")
        elif not peer.chat.spend(now):
            raise Refusal.of("chat_rate")
        return Reacted(peer.name, reaction, peer.seat)

    def _take_slam(self, seat: int, ledger: Ledger | None) -> None:
        """It counts until the next round's first move, since a script's table deals at once."""
        logs = (ledger.round, ledger.last_round) if ledger else ()
        log = next((each for each in logs if each and each.moves), None)
        went_out = log and log.position and log.position.went_out and log.moves[-1][0] == seat
        if not went_out or log is self._slammed:
            raise Refusal.of("no_slam")
        self._slammed = log


def _could_signal(ledger: Ledger) -> bool:
    """Watchers count too: one may see a hand, and its partner the television."""
    log, seats = ledger.round, len(ledger.roster.seats)
    in_play = log is not None and not (log.position and log.position.turn is None)
    return in_play and not ledger.over and len(ledger.rules.teams(seats)) < seats
