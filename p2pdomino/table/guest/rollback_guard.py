"""One story for each deal: once a seat has answered, its record of that deal may only grow.

A seat's seed follows from its secret and `ctx`. A host that could take it back to an earlier entry would
choose the deal knowing that seed, or collect the keys to tiles in a story that the record never shows.
"""

from msgspec.structs import replace

from p2pdomino.errors import TableLost
from p2pdomino.phrases import table as say
from p2pdomino.record.round_log import RoundLog
from p2pdomino.table.identity import Identity

# These vows reach the disk before their answer leaves. The rest go with the next one: a draw cannot wait.
_LASTING = ("reveal", "mix", "lock", "cut", "open")


def check(identity: Identity, log: RoundLog) -> None:
    # From the newest, since this is asked at every step of a long evening.
    vowed = next((head for ctx, head in reversed(identity.secrets.vows) if ctx == log.deal.ctx), None)
    if vowed is not None and not log.passed_through(vowed):
        raise TableLost(say.WENT_BACK)


def make(identity: Identity, log: RoundLog, step: str) -> None:
    vows = tuple((dict(identity.secrets.vows) | {log.deal.ctx: log.basis}).items())
    if step in _LASTING:
        identity.change(vows=vows)
    else:
        identity.secrets = replace(identity.secrets, vows=vows)
