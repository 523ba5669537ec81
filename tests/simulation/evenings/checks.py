"""What an evening promises, judged by what its people really did, and never by what the room believes."""

import itertools
from collections import Counter

from p2pdomino.node import events
from p2pdomino.wire import commands, entries
from p2pdomino.wire.frames import unpack
from tests.simulation.timeline import Violation

_REACH_SECONDS = 2.5
"""For word of somebody's return to reach the host."""


class Checks:
    def __init__(self, evening):
        self._evening, self._time = evening, evening.time
        self.tokens, self.holders = {}, {}
        """Whose each token is, and each key."""
        self.seen = Counter()
        self.begun, self.results = [], {}
        """The matches' ids, and by id how each ended."""
        self._numbers, self._known = itertools.count(), set()
        self._seats = {}
        """By match, who has each seat."""
        self._excused = {}
        """By name, when somebody asked for a bot to play that seat; until its player is back."""
        self._unseen = {}
        """By program, the keys of the phones that have not been shown the table since it was resumed."""
        self._shown = set()
        self.ever_in = set()
        self._last_entry = self._calm_network = 0.0

    def new_token(self, person):
        self.tokens[token := f"token {next(self._numbers)}"] = person
        return token

    def started(self, program, *, resumed):
        self.holders[program.node.identity.key.public] = program.machine.owner
        self.issued(program)
        self._last_entry = self._time.now
        if resumed and program.node.guest.is_named_host:
            seats = program.node.guest.ledger.roster.seats
            own = program.node.identity.key.public
            self._unseen[program] = {
                seat.key for seat in seats if seat.via == own and not (seat.stand_in or seat.left)
            }

    def issued(self, program):
        for token, proxied in program.node.roles.visitors.by_token.items():
            self.holders.setdefault(proxied.key, self.tokens[token])

    def trouble(self, until):
        self._calm_network = max(self._calm_network, until)

    def has_stood_still(self, seconds):
        return self._time.now >= max(self._last_entry, self._calm_network) + seconds

    def holder(self, program, seat):
        guest = program.node.guest
        if seat >= len(guest.keys):
            return None
        if guest.keys[seat] is None and guest.lobby:
            return next((each for each in self._evening.people if each.name == guest.names[seat]), None)
        return self.holders.get(guest.keys[seat])

    def is_true_claim(self, program, seat):
        claims = program.node.guest.host_status.status.claims
        return any(
            each.seat == seat and self.holders[each.key] is self.holder(program, seat) for each in claims
        )

    def pressed(self, intent, live):
        if isinstance(intent, commands.StandIn):
            self._excused[live.players[intent.seat].name] = self._time.now
        if isinstance(intent, commands.StandIn | commands.CarryOn | commands.EndMatch | commands.GiveSeat):
            self._unseen.clear()

    def written(self, program, write):
        for frame in write.frames:
            if frame not in self._known:
                self._known.add(frame)
                self._last_entry = self._time.now
                entry = entries.ENTRIES.read(unpack(frame))
                self.seen[type(entry).__struct_config__.tag] += 1
                if self._time.trace and not isinstance(entry, entries.Stepped | entries.Signed):
                    self._time.note(program.machine.owner.name, f"records {_brief(unpack(frame))}")
                self._recorded(program, write.match, entry)

    def told(self, person, program, event):
        match event:
            case events.Changed(model):
                self.ever_in.add(person)
                self._check_hand(person, program, model)
                self._check_tally(person, model)
            case events.Notice(_, message) | events.Refused(_, message):
                person.note(f"is told: {message}")

    def tally(self):
        counted = [result for result in self.results.values() if result]
        return len(counted), Counter(name for winners in counted for name in winners[1])

    def _recorded(self, program, match, entry):
        seats = self._seats.get(match)
        match entry:
            case entries.Match():
                self._seats[match] = dict(enumerate(entry.seats))
                self.begun.append(match)
            case entries.Seated(seat, sitter):
                self.seen["claimed" if entry.claimed else "given" if seat in seats else "dealt in"] += 1
                if entry.claimed and self.holders[sitter.key] is not self.holders[seats[seat].key]:
                    raise Violation("hand", f"{self.holders[sitter.key]} got seat {seat} without a yes")
                seats[seat] = sitter
            case entries.Moved(seat, by="stand_in" | "clock" as by):
                self._check_move(program, seats[seat], by)
            case entries.Back(seat):
                self._check_back(seats[seat])
            case entries.MatchOver(winners):
                ledger = program.node.guest.ledger
                names = [ledger.roster.names[seat] for seat in winners]
                self.results[match] = (not entry.early, names) if ledger.outcomes else None

    def _check_back(self, sitter):
        person = self.holders[sitter.key]
        if self._time.now > self._excused.get(sitter.name, 0) + _REACH_SECONDS:
            self._excused.pop(sitter.name, None)
        if sitter.proxied and person.has_left and self._time.now > person.left_at + _REACH_SECONDS:
            raise Violation("presence", f"{person} has left, and is said to be back")

    def _check_move(self, program, sitter, by):
        person, now = self.holders[sitter.key], self._time.now
        if sitter.key in self._unseen.get(program, ()) and (program, sitter.key) not in self._shown:
            raise Violation("unseen", f"the {by} moved for {person}, who was not back after the resume")
        model = person.model
        if by == "clock" or not (model and person.is_present and person.looking_since is not None):
            return
        if model.live.lost_since is not None:
            # Their own screen says that the table is out of reach, as while a moved host is looked for.
            return
        since, seat = max(person.looking_since, self._calm_network), model.live.seat
        has_it = seat is not None and person.program.node.guest.keys[seat : seat + 1] == (sitter.key,)
        if has_it and sitter.name not in self._excused and now > since + _REACH_SECONDS:
            raise Violation("moved", f"a bot moved for {person}, who has been here since {since:.1f}")

    def _check_hand(self, person, program, model):
        key = None if model.seat is None or not model.under_way else program.node.guest.keys[model.seat]
        self._shown.add((program, key))
        if model.under_way and model.view and model.view.hand and self.holders.get(key) is not person:
            raise Violation("hand", f"{person} sees the hand of seat {model.seat}")

    def _check_tally(self, person, model):
        matches, wins = self.tally()
        if model.tally.matches > matches or (
            model.tally.matches == matches and +Counter(model.tally.wins) != wins
        ):
            raise Violation("tally", f"{person} is shown {model.tally}, after {matches} matches with {wins}")


def _brief(fields):
    if fields["type"] == "match":
        return f"match of {fields['terms']['game']} for {[seat['name'] for seat in fields['seats']]}"
    return " ".join(
        f"{name}={value}" for name, value in fields.items() if not isinstance(value, bytes | dict)
    )
