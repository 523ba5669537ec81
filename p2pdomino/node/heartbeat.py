"""A heartbeat that is no news. Nearly all that a quiet table hears is one, so it is not even decoded."""

from p2pdomino.node.context import NodeContext
from p2pdomino.node.effects import LinkId
from p2pdomino.node.guest.uplink import Uplink
from p2pdomino.node.host.peers import Peer
from p2pdomino.wire import limits, messages
from p2pdomino.wire.frames import pack

_PING, _PONG = pack(messages.Ping()), pack(messages.Pong())


def note(context: NodeContext, now: float, link: LinkId, data: bytes) -> tuple[bytes, ...] | None:
    """Note that the link is alive, and return the frames that answer. None for what has to be routed.

    That includes a heartbeat from somebody who was out of reach, since clocks and moves may wait for it.
    """
    owner, reader = context.owners.get(link), context.readers.get(link)
    if not isinstance(owner, Peer | Uplink) or now - owner.heard >= limits.REACH_SECONDS:
        return None
    if reader is not None and reader.pending:
        return None
    if data == _PONG and isinstance(owner, Uplink):
        owner.heard = now
        return ()
    if data == _PING and isinstance(owner, Peer) and owner.idle.spend(now):
        owner.heard = now
        return (_PONG,)
    return None
