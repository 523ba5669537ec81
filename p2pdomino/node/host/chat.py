"""Chat at the host: rate-limited, and in the record whenever there is one that can be added to."""

from p2pdomino.node.context import NodeContext
from p2pdomino.node.host.match import Playing
from p2pdomino.node.host.membership import Phase
from p2pdomino.node.host.peers import Peer, Peers
from p2pdomino.node.record import statements
from p2pdomino.node.refusal import Refusal, chat_line
from p2pdomino.wire import limits
from p2pdomino.wire.entries import Said
from p2pdomino.wire.messages import Chat


def take_chat(context: NodeContext, peers: Peers, phase: Phase, peer: Peer, chat: Chat) -> None:
    text = chat_line(chat.text)
    if not peer.chat.spend(context.now):
        raise Refusal.of("chat_rate")
    if not isinstance(phase, Playing) or phase.quorum.is_holding:
        peers.tell_all(Said(peer.name, text, peer.seat))
        return
    ledger, proof = phase.ledger, None
    if ledger.chain.size > limits.CHAT_RECORD_BYTES:
        raise Refusal.of("record_full")
    if peer.seat is not None and peer.key is not None:
        peer.check(statements.chat(ledger.match_entry.id, peer.seat, text), proof := chat.proof)
    phase.append(Said(peer.name, text, peer.seat, proof))
