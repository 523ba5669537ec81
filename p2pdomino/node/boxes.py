"""Secrets in NaCl boxes, for one reader: a seat's tiles and legal moves, and shares of the host's seed."""

from collections.abc import Sequence

from p2pdomino.fair.deal import Deal
from p2pdomino.fair.keys import Key
from p2pdomino.node.record.round_log import Split
from p2pdomino.rules import Move, Tile
from p2pdomino.wire.frames import Malformed
from p2pdomino.wire.messages import Hand, Share, Turn

_PADDING = b"\xff"
_TURN_BYTES = 4096


def boxed_hand(deal: Deal, tiles: Sequence[Tile], key: Key, reader: bytes, nonce: bytes) -> Hand:
    """Every box of a round has one size, whatever it holds."""
    numbers = bytes(deal.plan.tiles.index(tile) for tile in tiles)
    content = deal.ctx + numbers.ljust(len(deal.plan.tiles), _PADDING)
    return Hand(deal.ctx, box=key.box(reader, content, nonce))


def boxed_turn(deal: Deal, turn: int, legal: Sequence[Move], key: Key, reader: bytes, nonce: bytes) -> Turn:
    """Padded, since the number of legal moves tells of the hand."""
    content = deal.ctx + turn.to_bytes(4) + " ".join(map(str, legal)).encode()
    return Turn(turn, (), key.box(reader, content + _PADDING * (-len(content) % _TURN_BYTES), nonce))


def unboxed_hand(deal: Deal, hand: Hand, key: Key, writer: bytes) -> list[Tile] | None:
    """None unless it holds different tiles of the set. A box that the host did not make is `Malformed`."""
    content = key.unbox(writer, hand.box or b"")
    if content is None or not content.startswith(deal.ctx):
        raise Malformed("the box with your tiles was changed on its way")
    numbers = content.removeprefix(deal.ctx).rstrip(_PADDING)
    if len(set(numbers)) != len(numbers) or max(numbers, default=0) >= len(deal.plan.tiles):
        return None
    return [deal.plan.tiles[number] for number in numbers]


def boxed_share(split: Split, share: bytes, key: Key, reader: bytes, nonce: bytes) -> Share:
    return Share(key.box(reader, split.head + share, nonce))


def unboxed_share(split: Split, given: Share, key: Key, writer: bytes) -> bytes | None:
    """None unless it is of this split."""
    content = key.unbox(writer, given.box) or b""
    return content[32:] if len(content) == 64 and content.startswith(split.head) else None
