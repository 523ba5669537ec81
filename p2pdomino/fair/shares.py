"""XOR secret sharing: all the shares are needed to rebuild a seed, and any fewer are random bytes."""

from collections.abc import Iterable, Sequence
from functools import reduce
from operator import xor


def split(seed: bytes, pads: Sequence[bytes]) -> list[bytes]:
    """One share more than there are `pads`, which must be secret and used for nothing else."""
    return [*pads, joined([seed, *pads])]


def joined(shares: Iterable[bytes]) -> bytes:
    return reduce(xor, map(int.from_bytes, shares)).to_bytes(32)
