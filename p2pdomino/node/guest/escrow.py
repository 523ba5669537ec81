"""A guest's side of secret sharing: it keeps a share of the host's seed, and releases it to a new host."""

from p2pdomino.fair.deal import HOST
from p2pdomino.node import boxes
from p2pdomino.node.identity import Identity
from p2pdomino.node.record.ledger import Ledger
from p2pdomino.wire.messages import Seed, Share


def keep(identity: Identity, ledger: Ledger, given: Share) -> None:
    split = ledger.round.split if ledger.round else None
    if split and (share := boxes.unboxed_share(split, given, identity.key, split.host)) is not None:
        identity.change(share=(split.head, share))


def release(identity: Identity, ledger: Ledger, nonce: bytes) -> Seed | Share | None:
    """The seed or share for a host that asks, if this node's own reading of the record says it is due."""
    log, key, host = ledger.round, identity.key, ledger.roster.host
    if log is None or not log.needs_host_seed:
        return None
    ledger.chain.verify_signatures()
    if log.host_key == key.public:
        return Seed(log.deal.ctx, key.box(host, key.seed(log.deal.ctx, HOST), nonce))
    if log.shares_are_due and log.split and key.public in log.split.holders:
        return boxes.boxed_share(log.split, identity.share_of(log.split), key, host, nonce)
    return None
