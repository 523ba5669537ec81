"""The two UDP packets that find tables on a LAN. Each is one frame; one that makes no sense is ignored."""

from p2pdomino.wire.fields import Count, Id, Port, Word
from p2pdomino.wire.frames import HEADER, Malformed, Message, Vocabulary, unpack
from p2pdomino.wire.limits import PORT

PORTS = range(PORT, PORT + 8)
"""Each table on a machine answers on the first of these that is free."""
QUERY_BYTES = 400
"""A query is padded to this. No answer is larger than its query, so a forged sender gains nothing."""


class Query(Message, frozen=True, tag="tables"):
    nonce: Id
    table: Id | None = None


class Answer(Message, frozen=True, tag="table"):
    nonce: Id
    table: Id
    port: Port
    title: Word
    game: Word
    taken: Count
    seats: Count
    playing: bool
    locked: bool
    sealed: bool


PACKETS: Vocabulary[Message] = Vocabulary([Query, Answer])


def read_packet(packet: bytes) -> Message | None:
    try:
        return PACKETS.read(unpack(packet[: HEADER + int.from_bytes(packet[:HEADER])]))
    except Malformed:
        return None
