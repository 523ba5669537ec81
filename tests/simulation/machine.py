"""A machine and its owner, who plays at random, starts the program again, and answers its questions."""

from p2pdomino.errors import CheckFailed, NotAdmitted
from p2pdomino.fair.keys import Key
from p2pdomino.node import events, inputs
from p2pdomino.node.seat_secrets import SeatSecrets
from p2pdomino.wire import commands
from p2pdomino.wire.frames import unpack
from tests.simulation.bare import BareClient
from tests.simulation.disk import Disk
from tests.simulation.match_process import MatchProcess
from tests.simulation.timeline import Violation

# The only ways for an honest table to end badly. Any other sentence blames somebody.
_GIVING_UP = ("The table was lost", "The host is gone, and the match had not begun")
_BLAMELESS = (*_GIVING_UP, "The host closed the table", "Your program did not answer in time")
# The guard against a host that goes back, where nobody who had its lost entries was there in time.
_AFTER_A_LOSS = ("The host's record no longer agrees", "The host went back")
_UNSEATED = (
    "gave your seat",
    "match at this table has begun",
    "match at this table is over",
    "A seat has your name",
)
_HARMLESS_REFUSALS = (
    "stale",
    "not_your_turn",
    "not_connected",
    "not_stranded",
    "watching",
    "no_seat",
    "no_match",
    "update",
)


class Machine:
    def __init__(self, match, name, kind, *, seated=True):
        """`kind` is "person", "program", "watcher", "bare", or "late" for a program that waits for a seat."""
        self.match, self.time = match, match.time
        self.name, self.kind, self.seated = name, kind, seated and kind != "watcher"
        self.address = match.network.lease(self)
        self.secret = self.time.chance.randbytes(32)
        self.key = Key(self.secret)
        self.disk = Disk()
        self.process = None
        self.is_awake = True
        self.is_done = False
        """Its owner will not start the program again."""
        self.went_home = False
        """And that was a fault's doing."""
        self.owed_refusal = None
        self.stays_away = None
        """How long its owner waits after the next stop, if that was a fault's doing."""

    def __repr__(self):
        return self.name

    @property
    def node(self):
        return self.process and self.process.node

    @property
    def is_hosting(self):
        return bool(self.node and self.node.host)

    @property
    def is_gone(self):
        return not self.process and (self.is_done or self.disk.secrets is None)

    def check_refused(self):
        owed, self.owed_refusal = self.owed_refusal, None
        if owed and self.process:
            raise Violation("host's act", f"{self.name} is not the host, and was not refused")

    def pause(self):
        return self.time.chance.uniform(0, self.match.pace)

    def open(self, terms, players, bots):
        self.process = process = MatchProcess(self, SeatSecrets(self.secret, self.name), ())
        self.time.after(1, self._look_up, process)
        process.call(inputs.Open(terms, players, bots))

    def start(self):
        if self.time.now < self.match.faults.morning:
            self.time.after(
                self.match.faults.morning - self.time.now + self.time.chance.uniform(0, 15), self.start
            )
            return
        match, disk = self.match, self.disk
        self.is_awake = True
        if disk.secrets is None:
            if self.seated and match.history.has_begun and not (disk.frames or self.is_done):
                match.history.excuses.add("somebody quit what they still took for the lobby")
            disk.frames, disk.wanted = [], []
        lost_seat = self.seated and disk.secrets is None
        played_out = disk.frames and unpack(disk.frames[-1])["type"] == "match_over"
        if self.is_done or played_out or (match.history.has_begun and lost_seat) or match.is_deserted:
            self.finish()
            return
        hosts = [machine for machine in match.machines if machine.is_hosting]
        where = (self.time.chance.choice(hosts) if hosts and not disk.frames else match.founder).address
        if self.kind == "bare":
            self.process = BareClient(self, where)
            return
        self.process = process = MatchProcess(
            self, disk.secrets or SeatSecrets(self.secret, self.name), disk.frames
        )
        self.time.after(1, self._look_up, process)
        ledger = process.node.guest.ledger
        hosted = ledger and ledger.roster.host == self.key.public
        habit = self.time.odds(0.5) if match.faults.morning else hosted
        if ledger and (habit or (self.seated and match.needs_a_decision)):
            self.time.note(self.name, f"runs resume, with {len(disk.frames)} entries")
            process.call(inputs.Resume())
        else:
            self.time.note(self.name, f"runs join, with {len(disk.frames)} entries")
            process.call(inputs.Join(where))

    def finish(self):
        self.is_done = True
        self.match.is_finished = all(
            machine.is_done and not machine.process for machine in self.match.machines
        )

    def crash(self, *, power_cut):
        self.time.note("fault", f"{self.name} {'loses power' if power_cut else 'is killed'}")
        self.disk.crash(self.time.chance, power_cut=power_cut)
        self.match.history.crashed(self)
        self.is_awake = not power_cut
        for socket in list(self.process.sockets.values()):
            if power_cut or self.time.odds(0.3):
                socket.sever(near_notices=False, far_notices=not power_cut)
        self._stopped()

    def ended(self, error):
        self.time.note(self.name, f"exits: {error}" if error else "exits")
        knocked = isinstance(error, NotAdmitted) and error.code in ("no_host", "not_hosting", "too_slow")
        if any(words in str(error) for words in _UNSEATED) and self.match.history.was_unseated(self):
            self.is_done = True
        elif str(error).startswith(_AFTER_A_LOSS) and self.match.history.has_lost_files:
            self.is_done = True
            self.match.faults.struck["left by somebody, after entries were lost on a full disk"] = 1
        elif isinstance(error, CheckFailed) or not (
            error is None or knocked or str(error).startswith(_BLAMELESS)
        ):
            raise Violation("accusation", f"{self.name} was told: {error}")
        elif str(error).startswith(_GIVING_UP):
            self.match.history.gave_up.append(self)
        self._stopped()

    def hear(self, event):
        process, time = self.process, self.time
        if self.match.is_warming_up:
            return
        self.match.history.told(self, event)
        match event:
            case events.Turn(turn, view):
                clock = self.match.terms.turn_seconds
                wait = 2 * clock if clock and time.odds(0.04) else self.pause()
                process.later(wait, commands.Play(time.chance.choice(view.legal_moves), turn))
                if time.odds(0.02):
                    process.later(self.pause(), commands.Say("Well played"))
            case events.RoundOver() if self.kind == "person":
                process.later(4 * self.pause(), commands.Ready())
            case events.MatchOver():
                self.is_done = True
                process.later(time.chance.uniform(0, 6) if self.kind == "person" else 0, commands.Leave())
            case events.Started(seat=seat) if self.kind == "late":
                self.seated = seat is not None
            case events.Refused(code) if code == self.owed_refusal:
                self.owed_refusal = None
            case events.Notice(code, message):
                time.note(self.name, f"is told: {message}")
            case events.Refused(code, message) if code not in _HARMLESS_REFUSALS:
                raise Violation("accusation", f"{self.name} was refused: {message}")

    def _look_up(self, process):
        """Once a second: if the table is lost, wait, carry on here, or go home?"""
        node, match = process.node, self.match
        if not process.is_running:
            return
        self.time.after(1, self._look_up, process)
        if not self.is_awake or not (node.roles.may_carry_on or node.roles.lost_since):
            return
        # Carrying a lobby on belongs to the evenings, whose people start matches.
        may = node.roles.may_carry_on and not node.roles.host_gone
        if may and (self.time.odds(match.rashness) or match.needs_a_decision):
            self.time.note(self.name, "answers: carry on")
            match.history.excuses.add("somebody chose to carry on")
            process.call(commands.CarryOn())
        elif match.is_deserted:
            self.is_done = True
            process.call(commands.Leave())

    def _stopped(self):
        process, self.process = self.process, None
        self.match.history.has_lost_files |= self.disk.abandon()
        for socket in list(process.sockets.values()):
            socket.close()
        wait, self.stays_away = self.stays_away or self.time.chance.uniform(1, 4), None
        if self.is_done or self.kind == "bare":
            self.finish()
        else:
            self.time.after(wait, self.start)
