"""What a guest knows that is in no record: the host's `status` and remarks, and when things happened."""

from collections.abc import Iterator, Sequence
from dataclasses import replace as changed

from msgspec.structs import replace

from p2pdomino.fair.deal import HOST
from p2pdomino.phrases import all_of
from p2pdomino.phrases import table as say
from p2pdomino.record.ledger import Ledger
from p2pdomino.table import projection
from p2pdomino.table.effects import LOCAL
from p2pdomino.table.events import Notice
from p2pdomino.table.guest.uplink import Uplink
from p2pdomino.table.scene import Scene
from p2pdomino.table.world import World
from p2pdomino.wire import entries, messages
from p2pdomino.wire.frames import Malformed
from p2pdomino.wire.limits import EVENING_EDITION, NAME_LENGTH
from p2pdomino.wire.messages import Promise, Status
from p2pdomino.wire.text import clean, seat_name

Remark = messages.Apart | messages.Hint | messages.Watching


class Hearsay:
    def __init__(self, world: World) -> None:
        self._world = world
        self.status = Status(0, ())
        self.away_since: dict[int, float] = {}
        self._greeted: set[int] = set()
        """Seats that were said to be back while the host could not yet record it."""
        self._turn_began = world.now

    def welcomed(self, uplink: Uplink, seat: int | None) -> None:
        """A host that this node has not heard before says all again, unless it is too old to."""
        status, own = self.status, uplink.link == LOCAL
        if own or uplink.welcome.edition < EVENING_EDITION:
            self.status = Status(0, (), paused=status.paused and own, by=status.by)
        elif status.paused and status.by == seat:
            # A host that was started again has forgotten this seat's pause.
            uplink.send(messages.Pause(paused=True, again=True))

    def match_ended(self) -> None:
        self.status = Status(self.status.watchers, (), waiting=self.status.waiting)

    def hear(self, status: Status, ledger: Ledger | None, names: Sequence[str]) -> None:
        before, self.status = self.status, _cleaned(status, len(names))
        if ledger is not None and status.missing:
            for n, seat in enumerate(ledger.roster.seats):
                if seat.away and n in before.missing and n not in status.missing:
                    self._greeted.add(n)
                    self._world.tell(Notice("back", say.BACK(name=seat.name), n))
        for notice in _news(before, self.status, names):
            self._world.tell(notice)
        self.set_clock(ledger, status.seconds_left)

    def remark(self, message: Remark, names: Sequence[str], *, person: bool) -> None:
        match message:
            case messages.Apart(heir) if heir < len(names):
                self._world.tell(Notice("other_network", say.APART(name=names[heir]), heir))
            case messages.Hint(seat) if seat < len(names):
                self._world.tell(Notice("hint", say.TOOK_A_HINT(name=names[seat]), seat))
            case messages.Watching(name) if person:
                name = seat_name(name, names)
                self._world.tell(Notice("watcher", say.IS_WATCHING(name=name), name=name))

    def recorded(self, ledger: Ledger, entry: entries.Entry | None, seat: int | None) -> None:
        """Tells what the entry means, unless that has been told already."""
        if isinstance(entry, entries.Away):
            self.away_since[entry.seat] = self._world.now
        if ledger.round is not None and ledger.round.after == len(ledger.chain) - 1:
            self._turn_began = self._world.now
        if isinstance(entry, entries.Back) and entry.seat in self._greeted:
            self._greeted.remove(entry.seat)
        elif event := projection.event_of(ledger, entry, seat):
            self._world.tell(event)

    def take_call_for_seed(self) -> bool:
        """Once for each time that the host asks."""
        if asked := self.status.seedless:
            self.status = replace(self.status, seedless=False)
        return asked

    def set_clock(self, ledger: Ledger | None, seconds_left: float | None) -> None:
        if ledger and ledger.terms.turn_seconds and seconds_left is not None:
            self._turn_began = self._world.now + seconds_left - ledger.terms.turn_seconds

    def turn_ends(self, ledger: Ledger | None) -> float | None:
        if not (ledger and ledger.terms.turn_seconds and ledger.round) or ledger.round.turn is None:
            return None
        return None if self.status.stopped else self._turn_began + ledger.terms.turn_seconds

    def added_to(self, scene: Scene, ledger: Ledger | None, *, waits: bool, turn_id: int | None) -> Scene:
        status = self.status
        return changed(
            scene,
            watchers=status.watchers,
            missing=status.missing,
            paused=status.paused,
            paused_by=status.by if status.paused and status.by != HOST else None,
            waiting=status.waiting,
            waits=waits,
            promised=tuple((each.name, each.seat) for each in status.promised),
            outdated=status.outdated,
            turn_id=turn_id,
            turn_ends=self.turn_ends(ledger),
        )


def _cleaned(status: Status, seats: int) -> Status:
    named = [*status.missing, *(promise.seat for promise in status.promised)]
    if any(seat >= seats for seat in named) or (status.by != HOST and status.by >= seats):
        raise Malformed("there is no such seat")
    return replace(
        status,
        waiting=tuple(clean(name, NAME_LENGTH) for name in status.waiting),
        promised=tuple(Promise(clean(each.name, NAME_LENGTH), each.seat) for each in status.promised),
        outdated=tuple(clean(name, NAME_LENGTH) for name in status.outdated),
    )


def _news(before: Status, status: Status, names: Sequence[str]) -> Iterator[Notice]:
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
