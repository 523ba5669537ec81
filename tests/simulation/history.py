"""Every entry that any host ever made, as a tree, and the promises that are about its branches."""

from collections import defaultdict, deque

from p2pdomino.errors import CheckFailed
from p2pdomino.node import events
from p2pdomino.node.effects import Write
from p2pdomino.node.record.ledger import Ledger
from p2pdomino.wire import entries
from p2pdomino.wire.frames import unpack
from p2pdomino.wire.limits import LEFT_SECONDS, SILENCE_SECONDS
from tests.simulation.timeline import Violation

_TRACED = {
    "seat",
    "move",
    "by",
    "who",
    "step",
    "round",
    "attempt",
    "parties",
    "missing",
    "left",
    "term",
    "totals",
    "holders",
}


class Twig:
    """An entry, with what led up to it."""

    def __init__(self, frame, parent, author):
        self.frame, self.parent, self.author = frame, parent, author
        self.entry = entry = entries.ENTRIES.read(unpack(frame))
        self.at, self.half = author.time.now, author.process.half
        """When it was made, and the players that its host had with it."""
        self.number = parent.number + 1 if parent else 0
        self.shuffle = self if isinstance(entry, entries.Shuffle) else parent and parent.shuffle
        self.result = self if isinstance(entry, entries.RoundOver) else parent and parent.result
        self.move = self if isinstance(entry, entries.Moved) else parent and parent.move
        self.asked = self if isinstance(entry, entries.CarryOn) else parent and parent.asked

    @property
    def outcome(self):
        """The same for two hosts that each closed one played and opened round, with one result."""
        return self.result and (self.result.move, self.result.entry)

    @property
    def goes_on(self):
        """Whether it takes the match further, whoever is missing."""
        stands_in = isinstance(self.entry, entries.Moved) and self.entry.by == "stand_in"
        # Two hosts may each close one `ending`, with one result.
        ends = isinstance(self.entry, entries.MatchOver) and not self.entry.early
        return stands_in or ends or isinstance(self.entry, entries.StandIn | entries.Shuffle)

    @property
    def results(self):
        return [twig.outcome for twig in self.line() if twig.result is twig]

    @property
    def outlives_a_host(self):
        """Whether it is a move in a round that was taken over."""
        if self.move is not self:
            return False
        return any(isinstance(twig.entry, entries.TakeOver) for twig in self.line()[self.shuffle.number :])

    @property
    def sitters(self):
        """By seat, who has it at this entry."""
        line = self.line()
        late = {twig.entry.seat: twig.entry.sitter for twig in line if isinstance(twig.entry, entries.Seated)}
        return dict(enumerate(line[0].entry.seats)) | late

    def __repr__(self):
        fields = unpack(self.frame)
        shown = (f"{name}={value}" for name, value in fields.items() if name in _TRACED)
        return " ".join([f"#{self.number} {fields['type']}", *shown])

    def line(self):
        twigs = [self]
        while twigs[-1].parent:
            twigs.append(twigs[-1].parent)
        return twigs[::-1]


def fork(one, other):
    """The first entries in which the ways to these two differ, or None if one leads to the other."""
    return next(((a, b) for a, b in zip(one.line(), other.line(), strict=False) if a is not b), None)


def part_unasked(one, other):
    parting = fork(one, other)
    return parting and not any(t.asked and t.asked.number >= parting[0].number for t in (one, other))


class History:
    def __init__(self, time):
        self._time = time
        self.twigs = {}
        self.is_over = False
        self._going_on = defaultdict(list)
        """By the nodes that a host had with it, the entries by which it went on."""
        self._untold = defaultdict(deque)
        self._seen = defaultdict(list)
        """By machine, the moves that it announced and has not taken back."""
        self._announced = {}
        self._shown = []
        """Each result that a screen showed: the machine, the round, and its record's last entry then."""
        self._last = {}
        self.endings = {}
        self.has_lost_files = self.has_parted = self.was_announced = self.was_played_out = False
        self.walked_out, self.gave_up, self.excuses = set(), [], set()

    @property
    def has_begun(self):
        return bool(self.twigs)

    def observe(self, machine, effects):
        """Returns the entries that are new. The effects have not happened yet, and may never."""
        new = []
        untold = self._untold[machine] = deque()
        record = list(machine.disk.wanted) if any(type(effect) is Write for effect in effects) else ()
        for write in (effect for effect in effects if type(effect) is Write):
            record[write.start :] = write.frames
            for number, frame in enumerate(write.frames, write.start):
                if frame not in self.twigs:
                    self.twigs[frame] = Twig(
                        frame, self.twigs[record[number - 1]] if number else None, machine
                    )
                    new.append(self.twigs[frame])
                if isinstance(self.twigs[frame].entry, entries.Moved):
                    untold.append(self.twigs[frame])
        if any(isinstance(twig.entry, entries.CarryOn) for twig in new):
            # The player was asked, even if a crash leaves only the take-over that came before the answer.
            for twig in new:
                twig.asked = twig
        if record:
            self._last[machine] = self.twigs[record[-1]]
        for twig in new:
            self._time.note(machine.name, f"records {twig}" if self._time.trace else "")
        return new

    def written(self, machine, frames):
        for twig in map(self.twigs.get, frames):
            self.was_played_out |= isinstance(twig.entry, entries.MatchOver)
            if twig.author is machine and twig.goes_on and not self.has_lost_files:
                self._check_halves(twig)

    def check_stored(self, machine, frames):
        twig = self.twigs.get(frames[-1])
        if twig and twig.author is machine and machine.is_hosting and not machine.disk.holds(twig.number):
            raise Violation("sent first", f"{machine} sent {twig} before it was on disk")

    def told(self, machine, event):
        match event:
            case events.Started():
                self.was_announced |= machine.seated
            case events.Moved():
                twig = self._untold[machine].popleft()
                self._seen[machine].append(twig)
                self._announced[twig] = machine
            case events.Notice("set_aside"):
                self._take_back(machine)
            case events.Notice("parted"):
                self.has_parted = True
            case events.RoundOver(number):
                self._shown.append((machine, number, self._last[machine]))
                self._check_results(machine, self._last[machine])
            case events.MatchOver():
                self.is_over = True
                self.endings[machine] = self.twigs[machine.node.guest.ledger.chain.frames[-1]]

    def crashed(self, machine):
        """It may have been about to say that moves are set aside."""
        if machine in self._last:
            self._take_back(machine)

    def _take_back(self, machine):
        kept = set(self._last[machine].line())
        self._seen[machine] = [twig for twig in self._seen[machine] if twig in kept]

    def was_unseated(self, machine):
        """Its seat was given away."""
        given = [twig for twig in self.twigs.values() if isinstance(twig.entry, entries.Seated)]
        return any(machine.key.public == twig.parent.sitters[twig.entry.seat].key for twig in given)

    def check(self):
        for machine, ending in self.endings.items():
            self._check_results(machine, ending, is_the_end=True)
            for other, theirs in self.endings.items():
                if (
                    ending.outcome != theirs.outcome
                    and part_unasked(ending, theirs)
                    and not self.has_lost_files
                ):
                    raise Violation("history", f"{machine} and {other} finished different matches")
            if [twig.frame for twig in ending.line()] != machine.disk.frames and not self.has_lost_files:
                raise Violation(
                    "history", f"the record on {machine}'s disk is not the match that it was shown"
                )
        for ending in dict.fromkeys(self.endings.values()):
            if not self.has_lost_files:
                self._check_moves(ending)
            try:
                Ledger.read([twig.frame for twig in ending.line()])
            except CheckFailed as failure:
                raise Violation("accusation", f"verify says: {failure}") from None

    def check_nothing_lost(self, terms):
        """Returns whether it applies: all came back with their files, and nobody chose to go on alone."""
        if (
            self.has_lost_files
            or not self.was_announced
            or self.excuses
            or any(getattr(twig.entry, "early", False) for twig in self.twigs.values())
            or any(map(self._goes_on_after_a_walk_out, self.twigs.values()))
        ):
            return False
        if self.gave_up or not self.was_played_out:
            raise Violation("cost", f"{self.gave_up or 'everybody'} gave up, though all came back")
        last = next(twig.result for twig in self.twigs.values() if isinstance(twig.entry, entries.MatchOver))
        for twig in self.twigs.values():
            lost = isinstance(twig.entry, entries.Void | entries.TakeOver | entries.CarryOn)
            # A take-over only to say the last word, which a host took with it, costs nothing.
            closes = (
                twig.result is not None and twig.result is last and isinstance(twig.entry, entries.TakeOver)
            )
            if lost and not closes and not self._is_the_known_void(twig, terms):
                raise Violation("cost", f"{twig.author} recorded {twig}, though all came back")
        return True

    def _goes_on_after_a_walk_out(self, twig):
        """Whoever quits alone, and stays away past `LEFT_SECONDS`, has chosen to let the others go on."""
        if not isinstance(twig.entry, entries.StandIn | entries.TakeOver):
            return False
        line, left = twig.line(), {}
        for earlier in line:
            if isinstance(earlier.entry, entries.Away | entries.Back):
                left[earlier.entry.seat] = getattr(earlier.entry, "left", False) and earlier.at
        names = [seat.name for seat in line[0].entry.seats]
        long_ago = twig.at - LEFT_SECONDS + SILENCE_SECONDS
        return any(at and at <= long_ago and names[seat] in self.walked_out for seat, at in left.items())

    @staticmethod
    def _is_the_known_void(twig, terms):
        """A sealed round with bots cannot outlive its host, and one without a seat must hand over."""
        line = twig.line()
        handed = [t for t in line if isinstance(t.entry, entries.HandOver) and t.shuffle is twig.shuffle]
        return (
            terms.sealed and isinstance(twig.entry, entries.Void) and any(not t.author.seated for t in handed)
        )

    def corners(self, machines):
        """What is allowed, but worth counting."""
        endings = set(self.endings.values())
        kept = {twig for ending in endings for twig in ending.line()}
        absent = [machine for machine in machines if endings and machine not in self.endings]
        unaware = [twig for machine in absent for twig in self._seen[machine] if twig not in kept]
        results = {ending.outcome for ending in endings}
        found = {
            "ended twice, after a person chose to carry on": len(results) > 1,
            "with files lost on a full disk, and so checked for less": self.has_lost_files,
            "closed twice, with one result": len(endings) > len(results),
            "with moves set aside": any(twig not in kept for twig in self._announced) and endings,
            "with a round's end set aside before anybody was shown it": endings
            and any(twig.result is twig and twig not in kept for twig in self.twigs.values()),
            "with a round that outlived its host": any(twig.outlives_a_host for twig in kept),
            "with moves set aside for somebody who never came back": unaware,
        }
        return [corner for corner, happened in found.items() if happened]

    def _check_results(self, machine, tip, *, is_the_end=False):
        """No choice changes a result for whoever saw it. For the others, only that to carry on can."""
        results = tip.results
        for witness, number, then in () if self.has_lost_files else self._shown:
            if number > len(results) and not is_the_end:
                continue
            # A watcher starts again with no record, and may then find the match that somebody carried on.
            remembers = witness is machine and machine.kind not in ("watcher", "late")
            changed = results[number - 1 : number] != then.results[number - 1 : number]
            if changed and (remembers or part_unasked(then, tip)):
                raise Violation("result", f"{witness} was shown round {number}, and {machine} has another")

    def _check_moves(self, ending):
        line = ending.line()
        kept = set(line)
        void = {twig.shuffle for twig in line if isinstance(twig.entry, entries.Void)}
        for twig, machine in self._announced.items():
            parting = twig not in kept and fork(twig, ending)
            if parting and not any(isinstance(first.entry, entries.TakeOver) for first in parting):
                raise Violation("lost move", f"{machine} was told of {twig}, which its own host then forgot")
        for machine in (machine for machine, theirs in self.endings.items() if theirs is ending):
            for twig in self._seen[machine]:
                if twig in kept or twig.shuffle in void:
                    continue
                # A watcher starts again with no record, and may then find the match that somebody carried on.
                if machine.kind not in ("watcher", "late") or part_unasked(twig, ending):
                    raise Violation("lost move", f"{machine} was told of {twig}, and never that it is void")

    def _check_halves(self, twig):
        """Two hosts may go on with different nodes only if one of the first's has since changed sides."""
        for half, earlier in self._going_on.items():
            for other in earlier if half.isdisjoint(twig.half) else ():
                since = (mine.half for mine in twig.line() if mine.at >= other.at)
                if part_unasked(twig, other) and all(map(half.isdisjoint, since)):
                    both = f"{other.author} went on with {other}, and {twig.author} with {twig}"
                    raise Violation("two halves", both)
        self._going_on[twig.half].append(twig)
