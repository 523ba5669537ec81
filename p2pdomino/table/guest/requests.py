"""What a player asks of the host, as far as their own node can judge it before it is sent."""

from p2pdomino.phrases import table as say
from p2pdomino.record import statements
from p2pdomino.table.effects import LOCAL
from p2pdomino.table.guest.guest import Guest
from p2pdomino.table.guest.uplink import Uplink
from p2pdomino.table.identity import Identity
from p2pdomino.table.refusal import Refusal, chat_line
from p2pdomino.wire import messages
from p2pdomino.wire.frames import Message
from p2pdomino.wire.limits import EVENING_EDITION


def chat(guest: Guest, identity: Identity, uplink: Uplink | None, text: str) -> None:
    line, proof = chat_line(text), None
    if uplink is None or not guest.is_caught_up(uplink):
        raise Refusal("not_connected", say.NOT_CONNECTED)
    if guest.ledger is not None and guest.seat is not None:
        proof = identity.key.sign(statements.chat(guest.ledger.opening.id, guest.seat, line))
    uplink.send(messages.Chat(line, proof))


def ask(guest: Guest, identity: Identity, uplink: Uplink | None, message: Message) -> None:
    """Of what cannot be sent, only a pause and a wish for a seat are worth a refusal."""
    matters = isinstance(message, messages.Pause | messages.WantSeat)
    if uplink is None or not guest.is_caught_up(uplink):
        if matters:
            raise Refusal("not_connected", say.NOT_CONNECTED)
    elif uplink.welcome.edition >= EVENING_EDITION or isinstance(message, messages.Ready):
        if isinstance(message, messages.WantSeat) and guest.seat is None and uplink.link != LOCAL:
            identity.manner = identity.manner._replace(watch=False, wait=True)
            identity.keep()
        uplink.send(message)
    elif matters:
        raise Refusal("update", say.HOST_NEEDS_UPDATE)
