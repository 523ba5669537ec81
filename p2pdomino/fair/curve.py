"""The prime-order group of Ed25519, as far as the sealed deal needs it. Points and scalars are 32 bytes."""

from collections.abc import Iterable
from functools import cache, reduce

from nacl import bindings

from p2pdomino.fair.hashing import HashInput, digest
from p2pdomino.rules import Tile

SIZE = 32

is_point = bindings.crypto_core_ed25519_is_valid_point
invert = bindings.crypto_core_ed25519_scalar_invert
# The clamping multiplication changes the scalar, so that its inverse would not undo it.
# This one refuses every point that `is_point` refuses, before it touches the scalar.
multiply = bindings.crypto_scalarmult_ed25519_noclamp


@cache
def point_of(tile: Tile) -> bytes:
    """Hashed to the curve: points with a known relation to each other would give the order away."""
    return bindings.crypto_core_ed25519_from_uniform(digest("tile", str(tile)))


def scalar(*parts: HashInput) -> bytes:
    wide = digest("scalar", *parts, 0) + digest("scalar", *parts, 1)
    return bindings.crypto_core_ed25519_scalar_reduce(wide)


def is_scalar(data: bytes) -> bool:
    return any(data) and bindings.crypto_core_ed25519_scalar_reduce(data + bytes(SIZE)) == data


def product(scalars: Iterable[bytes]) -> bytes:
    return reduce(bindings.crypto_core_ed25519_scalar_mul, scalars)


def split(data: bytes) -> list[bytes]:
    return [data[i : i + SIZE] for i in range(0, len(data), SIZE)]
