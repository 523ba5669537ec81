"""People at an evening, by their devices: how each gets to a screen, and away from it."""

from p2pdomino.node import inputs
from p2pdomino.node.refusal import NO_SEAT
from p2pdomino.node.room.presence import PresenceEvent
from p2pdomino.node.states import Lingering
from p2pdomino.wire import commands
from tests.simulation.evenings.habits import Habits


class Person:
    def __init__(self, evening, name, wish="play"):
        self.evening, self.time, self.name, self.wish = evening, evening.time, name, wish
        self.program = self.screen = None
        self.away_until = 0.0
        self.looking_since = None
        """Since when the table has been on show to them, without a break."""
        self.has_left = self.has_walked_off = False
        self._found_it_full = self._is_stirred = False
        self._habits = Habits(self)
        self.time.after(self.time.chance.uniform(0.01, 1), self._every_second)

    def __repr__(self):
        return self.name

    @property
    def is_present(self):
        return self.time.now >= self.away_until

    @property
    def model(self):
        return self.screen and self.screen.model

    def note(self, what):
        self.time.note(self.name, what)

    def wake(self):
        if not self._is_stirred and self.is_present:
            self._is_stirred = True
            self.time.after(self.time.chance.uniform(0.1, 0.5), self._glance)

    def look_at(self, program, screen):
        self.program, self.screen, screen.viewer = program, screen, self
        self.looking_since, self.has_left = self.time.now, False

    def lose(self, program):
        if self.program is program:
            if self.screen:
                self.screen.viewer = None
            self.program = self.screen = self.looking_since = None

    def dismissed(self, code):
        self.note(f"is at the door: {code}")
        self._found_it_full = code in NO_SEAT
        self.lose(self.program)

    def _wish_at_the_door(self):
        return "wait" if self._found_it_full and self.wish == "play" else self.wish

    def _every_second(self):
        self.time.after(1, self._every_second)
        if self.is_present:
            self.has_walked_off = False
            self._come()
            self.wake()

    def _glance(self):
        self._is_stirred = False
        if (
            self.is_present
            and self.looking_since is not None
            and self.model
            and self.program.machine.is_awake
        ):
            self._habits.act(self.model)


class Owner(Person):
    """At a laptop's terminal."""

    def __init__(self, evening, name, laptop, wish="play"):
        super().__init__(evening, name, wish)
        self.laptop, laptop.owner = laptop, self
        self._tries_resume = True

    def leave(self):
        self.has_left = True
        self.program.call(commands.Leave())

    def dismissed(self, code):
        self._tries_resume = not code
        super().dismissed(code)

    def _come(self):
        laptop, hosts = self.laptop, self.evening.hosts
        if laptop.node:
            if laptop.is_awake and isinstance(laptop.node.state, Lingering):
                self.program.call(commands.Leave())
        elif self.time.now >= laptop.off_until and not (
            (self._tries_resume or not hosts) and laptop.resume()
        ):
            if hosts:
                laptop.join(hosts[0], self._wish_at_the_door())
            elif laptop is self.evening.laptops[0] and len(self.evening.checks.ever_in) < 2:
                laptop.host(self.evening.terms, None, seat=self.wish == "play")
            self._tries_resume = True


class PhoneUser(Person):
    def __init__(self, evening, name, laptop, wish="play"):
        super().__init__(evening, name, wish)
        self.laptop, self.token = laptop, None
        self.poses_as = None
        """A name that they type once, though it is somebody else's."""

    def lock(self):
        if self.screen:
            self.looking_since = None
            self._signal(PresenceEvent.HIDDEN)

    def close(self):
        if self.screen:
            self._signal(PresenceEvent.LOST)
            self.lose(self.program)

    def leave(self):
        self.has_left, self.left_at = True, self.time.now
        self.screen.press(commands.Leave())

    def _name_at(self, program):
        """Whoever has sat down under another name asks for that seat by it."""
        names = enumerate(program.node.guest.names)
        return next((name for n, name in names if self.evening.checks.holder(program, n) is self), self.name)

    def _signal(self, sign):
        self.program.later(0, inputs.FromPage(self.token, sign))

    def _come(self):
        if self.screen:
            if self.looking_since is None:
                self.looking_since = self.time.now
                self._signal(PresenceEvent.SEEN)
            return
        if self.laptop.owner.away_until > self.evening.LAST_SECOND and not self.laptop.process:
            self.laptop, self.token = (
                next((each for each in self.evening.laptops if each.is_serving), self.laptop),
                None,
            )
        if not self.laptop.is_serving:
            return
        program = self.laptop.process
        visitor = program.node.context.room.visitors.get(self.token)
        if visitor is None:
            self.token = self.evening.checks.new_token(self)
        self.look_at(program, program.page(self.token))
        if visitor and visitor.inside:
            self.note("opens the page again")
            self._signal(PresenceEvent.SEEN)
            return
        name, self.poses_as, wish = self.poses_as or self._name_at(program), None, self._wish_at_the_door()
        self.note(f"comes to {self.laptop} as {name}, to {wish}")
        program.later(0, inputs.Enter(self.token, name, wish, shared=self.name == "TV"))
