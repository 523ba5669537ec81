"""What goes wrong in an evening, and what people do on a whim, at any moment."""

import math
from collections import Counter

from p2pdomino.wire import commands, limits
from tests.simulation.evenings.people import Owner, PhoneUser

_WHIMS = (
    commands.Pause,
    commands.Appoint,
    commands.StandIn,
    commands.Remove,
    commands.EndMatch,
    commands.Adjourn,
)
_HEIRS_KNOW = ("playing", "over", "lobby")


class Mishaps:
    def __init__(self, evening):
        self._evening, self._time, self._chance = evening, evening.time, evening.time.chance
        self.struck = Counter()
        of_phones = [self.lock, self.battery, self.new_browser, self.leave, self.just_watch, self.impostor]
        others = [self.walk_off, self.latecomer, self.whim, self.whim, self.kill, self.kill, self.quit]
        kinds = [*of_phones, *others, self.night, self.host_dies, self.lost_key, self.drop, self.sleep]
        # A seed that leans on a few kinds gets deeper into them than one that spreads evenly.
        self._kinds = [*kinds, *self._chance.choices(kinds, k=3) * 3]

    def strike(self):
        kind = self._chance.choice(self._kinds)
        self.struck[kind.__name__.replace("_", " ")] += bool(kind())

    def lock(self):
        if person := self._goes(PhoneUser, "locks the phone"):
            person.lock()
        return person

    def battery(self):
        if person := self._goes(PhoneUser, "has a flat battery"):
            person.close()
        return person

    def new_browser(self):
        if person := self._goes(PhoneUser, "takes another browser"):
            person.close()
            person.token, person.laptop = None, self._chance.choice(self._evening.servers)
        return person

    def leave(self):
        if person := self._goes(PhoneUser, "leaves"):
            person.leave()
        return person

    def just_watch(self):
        if person := self._somebody(PhoneUser):
            person.note("leaves, to watch for a while")
            person.leave()
            person.wish = "watch"
            self._time.after(self._chance.uniform(1, 5), setattr, person, "wish", "play")
        return person

    def impostor(self):
        names = [
            name for laptop in self._evening.servers if laptop.process for name in laptop.process.claimable
        ]
        if names and (person := self._evening.add_phone()):
            person.poses_as = self._chance.choice(names)
            return person
        return None

    def latecomer(self):
        return self._evening.add_phone()

    def walk_off(self):
        """Whoever is near the host's screen can use it, so that one is never left for long."""
        person = self._somebody(Owner, PhoneUser)
        if person:
            person.note("walks off, with the table on show")
            person.has_walked_off, person.away_until = True, self._a_while(for_good=False)
        return person

    def whim(self):
        person, kind = self._somebody(Owner, PhoneUser), self._chance.choice(_WHIMS)
        offered = [act.intent for act in person.model.acts if type(act.intent) is kind] if person else []
        if offered:
            self.struck[kind.__struct_config__.tag] += 1
            person._habits.press(self._chance.choice(offered))
        return offered

    def kill(self):
        if laptop := self._a_laptop():
            self._stays_off(laptop)
            program, power_cut = laptop.process, self._time.odds(0.5)
            program.fuse = self._chance.randrange(8), power_cut
            self._time.after(0.3, lambda: program.is_running and laptop.crash(power_cut=power_cut))
        return laptop

    def quit(self):
        if (laptop := self._a_laptop()) and not self._is_orphaned:
            self._stays_off(laptop)
            laptop.owner.leave()
        return laptop

    def night(self):
        if self._is_orphaned and not self._has_a_result:
            return False
        self._time.note("fault", "everybody stops for the night")
        for laptop in self._evening.laptops:
            if laptop.process:
                self._stays_off(laptop)
                laptop.crash(power_cut=self._time.odds(0.5))
        for person in self._evening.people:
            if isinstance(person, PhoneUser):
                person.away_until = max(person.away_until, self._a_while())
        return True

    def host_dies(self):
        """For good, where another laptop has a seat, in a round or between matches."""
        evening = self._evening
        heirs = [each for each in evening.laptops if each.node and not each.is_hosting and each.has_web]
        playing = [each for each in heirs if (model := each.owner.model) and model.live.stage in _HEIRS_KNOW]
        if not any(each.owner.model.live.seat is not None for each in playing) or evening.has_lost_a_laptop:
            return False
        if any(each.process.fuse for each in heirs):
            return False
        for host in evening.hosts[:1]:
            evening.has_lost_a_laptop, host.owner.away_until = True, math.inf
            host.crash(power_cut=True)
        return evening.has_lost_a_laptop

    def lost_key(self):
        laptop = self._a_laptop()
        if (
            not laptop
            or laptop is self._evening.laptops[0]
            or laptop.is_hosting
            or self._evening.has_lost_a_laptop
        ):
            return False
        self._time.note("fault", f"{laptop} loses its data folder")
        laptop.crash(power_cut=False)
        laptop.secrets, self._evening.has_lost_a_laptop = None, True
        return True

    def drop(self):
        laptop = self._a_laptop()
        for socket in list(laptop.process.sockets.values()) if laptop else ():
            self._time.note("fault", f"the line from {laptop} to {socket.far_machine} breaks")
            socket.sever(near_notices=self._time.odds(0.5), far_notices=self._time.odds(0.5))
            self._evening.checks.trouble(self._time.now + 5)
        return laptop and laptop.process.sockets

    def sleep(self):
        if laptop := self._a_laptop():
            seconds, laptop.is_awake = self._chance.uniform(0.5, 6), False
            self._time.note("fault", f"{laptop} sleeps for {seconds:.1f} s")
            self._time.after(seconds, setattr, laptop, "is_awake", True)
            self._evening.checks.trouble(self._time.now + seconds + limits.SILENCE_SECONDS)
        return laptop

    def _stays_off(self, laptop):
        laptop.off_until = self._a_while(for_good=False)
        if self._time.odds(0.4):
            self._time.after(0.4, self._move, laptop)

    def _move(self, laptop):
        """A browser's storage belongs to the address."""
        if not laptop.process:
            laptop.address = self._evening.network.lease(laptop)
            self._time.note("fault", f"{laptop} moves to {laptop.address}")
            self.struck["new address"] += 1
            for person in self._evening.people:
                if isinstance(person, PhoneUser) and person.laptop is laptop:
                    person.token = None

    def _a_laptop(self):
        running = [each for each in self._evening.laptops if each.process and each.is_awake]
        spared = self._is_orphaned and not self._has_a_result
        return self._chance.choice(running) if running and not spared else None

    @property
    def _has_a_result(self):
        """Whether a guest that was started again could carry on from its record."""
        guests = (each for each in self._evening.servers if each.owner.away_until < math.inf)
        return any(each.secrets and each.has_a_finished_match for each in guests)

    @property
    def _is_orphaned(self):
        """The host has gone for good between matches. Guests who quit now, or never played, keep nothing."""
        evening = self._evening
        screens = (each.owner.model for each in evening.laptops)
        playing = any(model and model.live.under_way for model in screens)
        return evening.has_lost_a_laptop and not (playing or evening.hosts)

    def _somebody(self, *kinds):
        people = (each for each in self._evening.people if type(each) in kinds and each.name != "TV")
        here = [each for each in people if each.is_present and each.model and each.program.machine.is_awake]
        return self._chance.choice(here) if here else None

    def _goes(self, kind, how):
        if person := self._somebody(kind):
            person.away_until = self._a_while()
            person.note(f"{how}, until {person.away_until:.1f}")
        return person

    def _a_while(self, *, for_good=True):
        if for_good and self._time.odds(0.25):
            return math.inf
        return self._time.now + self._chance.uniform(0.2, self._chance.choice([2, 6, 12]))
