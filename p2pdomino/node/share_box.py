"""One share of the host's seed, boxed between its holder and a host."""

from p2pdomino.fair.keys import Key
from p2pdomino.node.record.round_log import Split
from p2pdomino.wire.messages import Share


def boxed(split: Split, share: bytes, key: Key, reader: bytes, nonce: bytes) -> Share:
    return Share(key.box(reader, split.head + share, nonce))


def unboxed(split: Split, given: Share, key: Key, writer: bytes) -> bytes | None:
    """None unless it is of this split."""
    content = key.unbox(writer, given.box) or b""
    return content[32:] if len(content) == 64 and content.startswith(split.head) else None
