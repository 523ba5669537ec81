"""One seeded evening: laptops, phones and people, with real nodes, rooms and visits.

Mishaps strike for a while, and stop at a random moment. From whatever state that leaves, those who are there
must get their seats back, play the match out, and start another, using only what their screens offer.
"""

from collections import Counter

from p2pdomino.node.host.lobby import terms_of
from p2pdomino.rules import Rules
from p2pdomino.rules.games import GAMES
from p2pdomino.wire import commands
from tests.simulation.evenings.checks import Checks
from tests.simulation.evenings.laptop import Laptop
from tests.simulation.evenings.mishaps import Mishaps
from tests.simulation.evenings.people import Owner, PhoneUser
from tests.simulation.network import Network
from tests.simulation.recall import curve_work_recalled
from tests.simulation.timeline import Timeline, Violation

_NAMES = ("Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy")
_GAMES = ["classic", "spinner", *["block"] * 12, *GAMES]
_STEP_SECONDS, _STILL_SECONDS = 600, 90
"""For each step of the way to the next match: in all, and with nothing recorded."""


class Evening:
    LAST_SECOND = 3600

    def __init__(self, seed, trace=None):
        self.time = time = Timeline(seed, trace)
        self.network, self.checks, self.mishaps = Network(time), Checks(self), Mishaps(self)
        self.is_calm = self.is_gathering = self.has_lost_a_laptop = False
        self.is_impatient = time.odds(0.5)
        """Otherwise nobody presses for a bot, and the table has to go on by itself."""
        chance, host_plays = time.chance, time.odds(0.85)
        self.laptops = [
            Laptop(self, has_web=n == 0 or time.odds(0.7)) for n in range(chance.choice([1, 1, 2, 2, 3]))
        ]
        self.people = [Owner(self, name, laptop) for name, laptop in zip(_NAMES, self.laptops, strict=False)]
        self.people[0].wish = "play" if host_plays else "watch"
        for _ in range(chance.randint(1, 4 - len(self.laptops))):
            self.add_phone()
        if time.odds(0.2):
            self.people.append(PhoneUser(self, "TV", self.laptops[0], "watch"))
        game = self.another_game()
        self.terms = terms_of(
            Rules.named(game.game, **game.house),
            "Ann",
            sealed=game.sealed,
            turn_seconds=game.turn_seconds or None,
            grace_seconds=chance.choice([1, 2, 4]),
        )
        time.note("table", f"{self.terms}, {self.people}, {host_plays=}")
        self.laptops[0].host(self.terms, None, seat=host_plays)

    @property
    def hosts(self):
        return [laptop for laptop in self.laptops if laptop.is_hosting]

    @property
    def servers(self):
        return [laptop for laptop in self.laptops if laptop.has_web]

    def add_phone(self):
        if len(self.people) == len(_NAMES):
            return None
        name = next(name for name in _NAMES if all(name != each.name for each in self.people))
        self.people.append(person := PhoneUser(self, name, self.time.chance.choice(self.servers)))
        return person

    def another_game(self):
        """It is the people that take the time, and not the tiles."""
        chance = self.time.chance
        game = chance.choice(_GAMES)
        house = {
            "rounds": chance.choice([1, 2, 2, 3] if game == "block" else [1, 2]),
            "hand_size": 4 if game == "classic" else 2,
        }
        sealed = len(Rules.named(game).tiles) == 28 and self.time.odds(0.15)
        return commands.Change(game, house, sealed, chance.choice([0, 0, 0, 3]))

    def has_everybody_come(self):
        return not self._locked_out(from_any_seat=True)

    def play(self):
        """Raises `Violation`. Returns a count of what came up."""
        time, checks = self.time, self.checks
        with curve_work_recalled():
            for _ in range(time.chance.randint(1, 10)):
                time.run(time.now + time.chance.uniform(0, time.chance.choice([0.3, 4, 10])))
                self.mishaps.strike()
            time.run(time.now + time.chance.uniform(0, 2))
            time.note("table", "the mishaps are over")
            self.is_calm = self.is_gathering = True
            self._reach("everybody's own seat", lambda: not self._locked_out())
            self.is_gathering = False
            self._reach("the end of a match", lambda: checks.results.keys() & checks.begun[-1:])
            begun = len(checks.begun)
            self._reach("another match", lambda: len(checks.begun) > begun)
            self._reach("everybody's hand in it", lambda: not self._locked_out(from_any_seat=True))
            self._reach("one tally on every screen", self._agrees, "tally", _STILL_SECONDS)
        came_up = Counter(
            {"matches": len(checks.begun), "evenings with several laptops": len(self.laptops) > 1}
        )
        return self.mishaps.struck + checks.seen + came_up

    @property
    def _attending(self):
        """Those who are here, or on their way."""
        return [person for person in self.people if person.away_until <= self.LAST_SECOND]

    def _locked_out(self, *, from_any_seat=False):
        """Who lacks the seat that is theirs; or with `from_any_seat`, any seat while the lobby has one."""
        if len(self.hosts) != 1 or any(laptop.process and laptop.process.fuse for laptop in self.laptops):
            return ["the table"]
        host = self.hosts[0].process
        guest, locked_out = host.node.guest, []
        holders = {self.checks.holder(host, seat) for seat in range(len(guest.keys))}
        has_room = guest.lobby and len(guest.keys) < max(guest.lobby.table_state.rules.players)
        for person in self._attending:
            live = person.is_present and person.model and person.model.live
            if not live or live.lost_since is not None:
                locked_out.append(person)
            elif live.seat is None and not guest.is_over and person.name != "TV" and person.wish == "play":
                locked_out += [person] * bool(person in holders or (from_any_seat and has_room))
        return locked_out

    def _agrees(self):
        matches, wins = self.checks.tally()
        shown = [person.model and person.model.live.tally for person in self._attending]
        return all(tally and (tally.matches, +Counter(tally.wins)) == (matches, wins) for tally in shown)

    def _reach(self, what, has_happened, check="progress", seconds=_STEP_SECONDS):
        deadline = self.time.now + seconds
        while not has_happened():
            if self.time.now > deadline or self.checks.has_stood_still(_STILL_SECONDS):
                screens = {
                    each: each.model and (each.model.page, str(each.model.sentence))
                    for each in self._attending
                }
                raise Violation(check, f"no way to {what}: {self._locked_out(from_any_seat=True)}, {screens}")
            self.time.run(self.time.now + 0.5)
