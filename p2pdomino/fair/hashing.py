"""The one hash and the one shuffle, built so that any language can repeat them."""

import itertools
import struct
from collections.abc import Iterator
from hashlib import sha256

Part = bytes | str | int


def digest(label: str, *parts: Part) -> bytes:
    """SHA-256 over length-prefixed parts, so that no two lists of parts hash the same bytes."""
    state = sha256()
    for part in ("p2pdomino/1/" + label, *parts):
        data = (
            part if isinstance(part, bytes) else part.encode() if isinstance(part, str) else part.to_bytes(8)
        )
        state.update(len(data).to_bytes(4) + data)
    return state.digest()


def permutation(seed: bytes, label: str, size: int) -> list[int]:
    """Fisher-Yates, skipping the words that would favour small numbers."""
    words = _words(seed, label)
    order = list(range(size))
    for i in range(size - 1, 0, -1):
        ceiling = 2**32 - 2**32 % (i + 1)
        j = next(word for word in words if word < ceiling) % (i + 1)
        order[i], order[j] = order[j], order[i]
    return order


def _words(seed: bytes, label: str) -> Iterator[int]:
    for block in itertools.count():
        yield from struct.unpack(">8I", digest("stream", seed, label, block))
