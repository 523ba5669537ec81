"""What a change in the host's `status` means to a guest."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from p2pdomino.fair.deal import HOST
from p2pdomino.phrases import all_of
from p2pdomino.phrases import table as say
from p2pdomino.table.events import Notice
from p2pdomino.wire.frames import Malformed
from p2pdomino.wire.limits import NAME_LENGTH
from p2pdomino.wire.messages import Promise, Status
from p2pdomino.wire.text import clean


def cleaned(status: Status, seats: int) -> Status:
    named = [*status.missing, *(promise.seat for promise in status.promised)]
    if any(seat >= seats for seat in named) or (status.by != HOST and status.by >= seats):
        raise Malformed("there is no such seat")
    return replace(
        status,
        waiting=tuple(clean(name, NAME_LENGTH) for name in status.waiting),
        promised=tuple(Promise(clean(each.name, NAME_LENGTH), each.seat) for each in status.promised),
        outdated=tuple(clean(name, NAME_LENGTH) for name in status.outdated),
    )


def news(before: Status, status: Status, names: Sequence[str]) -> Iterator[Notice]:
    if status.missing and status.missing != before.missing:
        yield Notice(
            "missing", say.WAITING_FOR(names=all_of(names[n] for n in dict.fromkeys(status.missing)))
        )
    if status.paused != before.paused:
        code = "paused" if status.paused else "unpaused"
        if status.by == HOST:
            yield Notice(code, say.HOST_PAUSED if status.paused else say.PAUSE_IS_OVER)
        else:
            yield Notice(
                code, (say.PAUSED if status.paused else say.UNPAUSED)(name=names[status.by]), status.by
            )
    for name in status.waiting:
        if name not in before.waiting:
            yield Notice("wants_seat", say.WANTS_SEAT(name=name), name=name)
    for each in status.promised:
        if each not in before.promised:
            promise = say.SEAT_PROMISED(name=each.name, other=names[each.seat])
            yield Notice("seat_promised", promise, each.seat, name=each.name)
