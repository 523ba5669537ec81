"""The guest: it follows its host's record, audits it, and plays one seat or watches.

Invariants:
- It answers nothing until it has caught up, so it never acts on the past.
- It lets go of entries only for a record that another host took over (retelling.py), and says so.
- A power cut costs its copy only moves of the round in play: the host counts on it for a majority.
"""

from dataclasses import replace

from p2pdomino.errors import BadInput, NotAdmitted, TableLost
from p2pdomino.record import statements
from p2pdomino.record.ledger import Ledger, rules_of
from p2pdomino.record.roster import seats_of
from p2pdomino.rules import IllegalMove, Move, Rules
from p2pdomino.table import events, projection
from p2pdomino.table.effects import LOCAL, World, Write
from p2pdomino.table.guest.fork import Retelling
from p2pdomino.table.guest.seat import Player
from p2pdomino.table.guest.uplink import Line
from p2pdomino.table.identity import Identity
from p2pdomino.table.refusal import Refusal, chat_line
from p2pdomino.table.scene import Player as Shown
from p2pdomino.table.scene import Scene
from p2pdomino.wire import entries, limits, messages
from p2pdomino.wire.entries import Entry
from p2pdomino.wire.fields import Terms
from p2pdomino.wire.frames import Fields, Malformed, Message
from p2pdomino.wire.text import clean, clean_title

_MESSAGE_LENGTH = 300


class Unheard(Exception):
    """The host goes on without this seat. Nobody is blamed: the line may end at somebody who only relays."""


class Guest:
    def __init__(self, world: World, identity: Identity, ledger: Ledger | None, *, watch: bool) -> None:
        self._world, self._identity, self._watch = world, identity, watch
        self.line: Line | None = None
        self.ledger: Ledger | None = None
        self.seat: int | None = None
        self.lobby: Scene | None = None
        self._player: Player | None = None
        self._retelling: Retelling | None = None
        self._terms: Terms | None = None
        """As the lobby showed them."""
        self._match_id = b""
        self._signed = 0
        self._status = messages.Status(0, ())
        self._away_since: dict[int, float] = {}
        self._turn_began = world.now
        if ledger is not None:
            self.noted(ledger, ledger.opening)
            self._away_since = dict.fromkeys(range(len(ledger.roster.seats)), world.now)

    @property
    def caught_up(self) -> bool:
        if self.line is None or self.line.welcome is None or self._retelling is not None:
            return False
        return (len(self.ledger.chain) if self.ledger else 0) >= self.line.welcome.length

    def use(self, line: Line | None) -> None:
        self.line, self._retelling, self._signed = line, None, 0
        if self._player is not None:
            self._player.reconnected()

    def read_entry(self, frame: bytes, fields: Fields) -> None:
        assert self.line is not None
        if self.line.welcome is None:
            raise Malformed("an entry came before the welcome")
        behind = not self.caught_up
        if self._retelling is None:
            self._add(frame, fields)
        else:
            self._compare(self._retelling, frame)
        if behind and self.caught_up:
            self._arrived(self.line.welcome)

    def noted(self, ledger: Ledger, entry: Entry | None) -> None:
        """The ledger has read an entry: from the wire, or from the host in this same node."""
        if isinstance(entry, entries.Match):
            self.ledger, self.lobby, self._player, self._signed = ledger, None, None, 0
            self._match_id = entry.id
            self.seat = None if self._watch else ledger.roster.seat_of(self._identity.key.public)
            if self.seat is None and not self._watch:
                raise TableLost("The match began without you.")
        elif isinstance(entry, entries.Away):
            self._away_since[entry.seat] = self._world.now
        elif isinstance(entry, entries.RoundOver | entries.MatchOver):
            ledger.chain.settle()
        if self._player is not None and self._player.log.result is not None:
            self._player.check_given()
        if ledger.round is not None and ledger.round.after == len(ledger.chain) - 1:
            self._turn_began = self._world.now
        if self._player is not None and self._player.log is not ledger.round:
            self._player = None
        if ledger.over:
            self._identity.forget()
        if event := projection.event_of(ledger, entry, self.seat):
            self._world.tell(event)

    def receive(self, message: Message | None) -> None:
        match message:
            case messages.Welcome():
                self._welcomed(message)
            case messages.Lobby() if self.ledger is None or self.ledger.over:
                self._in_lobby(message)
            case messages.Hand() if self.player is not None:
                self.player.given(message)
            case messages.Status():
                self._status = message
            case messages.Seed() if self.ledger is not None:
                seed = self._identity.key.unbox(self.ledger.roster.host, message.box)
                if seed is not None and len(seed) == 32:
                    self._identity.change(inherited=(message.ctx, seed))
            case entries.Said() if self.ledger is None or self.ledger.over:
                scene = self.scene()
                self._world.tell(
                    projection.chat_of(message, [player.name for player in scene.players] if scene else [])
                )
            case messages.Refused():
                self._refused(message)
            case messages.Closed(code="removed"):
                raise NotAdmitted("removed", sentence(message))
            case messages.Closed():
                raise TableLost(sentence(message))

    @property
    def player(self) -> Player | None:
        if self._player is None and self.ledger and self.ledger.round and self.seat is not None:
            self._player = Player(self._world, self._identity, self.ledger, self.seat)
        return self._player

    def advance(self) -> None:
        ledger, line = self.ledger, self.line
        if ledger is None or line is None or self.seat is None or ledger.over or not self.caught_up:
            return
        finished = len(ledger.outcomes)
        if finished > max(self._signed, ledger.signed.get(self.seat, 0)):
            self._signed = finished
            statement = statements.agreement(self.seat, ledger.closing_head)
            line.send(messages.Sign(finished, self._identity.key.sign(statement)))
        ends = self._turn_ends()
        if self.player and (message := self.player.advance(ends is not None and self._world.now >= ends)):
            line.send(message)

    def play(self, move: Move | str, turn: int) -> None:
        try:
            if self._watch:
                raise IllegalMove("watching", "You are watching: only players can do that.")
            if self.player is None:
                raise IllegalMove("stale", "No round is being played just now.")
            self.player.play(move, turn)
        except IllegalMove as error:
            self._world.tell(events.Refused(error.code, str(error), turn))

    def chat(self, text: str) -> None:
        line, proof = chat_line(text), None
        if self.line is None or not self.caught_up:
            raise Refusal("not_connected", "That was not sent: there is no host just now.")
        if self.ledger is not None and self.seat is not None:
            proof = self._identity.key.sign(statements.chat(self.ledger.opening.id, self.seat, line))
        self.line.send(messages.Chat(line, proof))

    def ready(self) -> None:
        if self.line is not None and self.caught_up:
            self.line.send(messages.Ready())

    def scene(self) -> Scene | None:
        if self.ledger is None:
            return self.lobby and replace(self.lobby, watchers=self._status.watchers)
        player = self.player
        hand = player.hand() if player else ([], None)
        return replace(
            projection.scene_of(self.ledger, self.seat, hand, self._away_since, self._status.reading),
            watchers=self._status.watchers,
            turn_id=player.open_turn if player else None,
            turn_ends=self._turn_ends(),
        )

    def _turn_ends(self) -> float | None:
        ledger = self.ledger
        if (
            ledger is None
            or ledger.terms.turn_seconds is None
            or ledger.round is None
            or ledger.round.turn is None
        ):
            return None
        return self._turn_began + ledger.terms.turn_seconds

    def _welcomed(self, welcome: messages.Welcome) -> None:
        assert self.line is not None
        have = len(self.ledger.chain) if self.ledger else 0
        if self.line.welcome is not None or welcome.start not in (0, have) or welcome.start > welcome.length:
            raise Malformed("the welcome does not follow from the hello")
        self.line.welcome, self.line.heard = welcome, self._world.now
        if not self._watch:
            self._identity.keep()
        if welcome.length == 0:
            self._put_match_aside()
        elif self.ledger is not None and welcome.start < have and self.line.link != LOCAL:
            self._retelling = Retelling(self.ledger, welcome.length)
        if self.caught_up:
            self._arrived(welcome)

    def _arrived(self, welcome: messages.Welcome) -> None:
        self._flush()
        # Only now does the record here show whether the host heard this node's goodbye.
        self._identity.change(left=False)
        if self.ledger and self.ledger.terms.turn_seconds and welcome.seconds_left is not None:
            self._turn_began = self._world.now + welcome.seconds_left - self.ledger.terms.turn_seconds

    def _add(self, frame: bytes, fields: Fields | None) -> None:
        ledger, live = self.ledger, self.caught_up
        if ledger is None:
            ledger = _opened(frame, self._world)
            self._check_opening(ledger)
            self._world.do(Write(ledger.opening.id, 0, (frame,), flush=True))
            self.noted(ledger, ledger.opening)
            return
        if ledger.chain.size > limits.RECORD_BYTES + limits.FRAME_BYTES:
            raise TableLost("The host's record is over the size limit, so you left the table.")
        # Written before it is judged, so that the record holds the evidence.
        self._world.do(Write(ledger.opening.id, len(ledger.chain), (frame,), flush=False))
        entry = ledger.add(frame, fields)
        if live and isinstance(entry, entries.Shuffle | entries.RoundOver):
            self._flush()
        self.noted(ledger, entry)
        if live and self._is_left_out(entry):
            raise Unheard

    def _check_opening(self, ledger: Ledger) -> None:
        if ledger.opening.id == self._match_id:
            raise TableLost("The host went back to the start of the match, so you left the table.")
        if self._terms not in (None, ledger.terms):
            raise TableLost("The match began under other terms than the lobby showed, so you left the table.")

    def _is_left_out(self, entry: Entry | None) -> bool:
        if isinstance(entry, entries.Shuffle):
            return self.seat is not None and self.seat not in entry.parties
        return isinstance(entry, entries.Away) and entry.seat == self.seat

    def _flush(self) -> None:
        if self.ledger is not None:
            self._world.do(Write(self.ledger.opening.id, len(self.ledger.chain), (), flush=True))

    def _compare(self, retelling: Retelling, frame: bytes) -> None:
        retelling.add(frame)
        if not retelling.is_whole:
            return
        if accepted := retelling.accept(self._world.dealer):
            self.ledger, notice = accepted
            self._world.tell(notice)
        else:
            self._put_match_aside()
        self._retelling = self._player = None
        for later in retelling.rest:
            self._add(later, None)

    def _put_match_aside(self) -> None:
        """The host has gone on to another match, which must never pass for more of this one."""
        if self.ledger is not None and not self.ledger.match.over:
            ended = "The host has ended the match without you. Its record stays, and the next is a new one."
            self._world.tell(events.Notice("abandoned", ended))
        self.ledger = self._player = None

    def _in_lobby(self, lobby: messages.Lobby) -> None:
        seats, terms = seats_of(lobby.seats[:16]), lobby.terms
        if lobby.seat is not None and lobby.seat >= len(seats):
            raise Malformed("the lobby has no such seat")
        before = {player.name for player in self.lobby.players} if self.lobby else set()
        self.ledger, self.seat, self._terms = None, lobby.seat, terms
        self.lobby = Scene(
            stage="lobby",
            table=clean_title(terms.title),
            rules=_known_rules(lobby),
            sealed=terms.sealed,
            turn_seconds=terms.turn_seconds,
            grace_seconds=terms.grace_seconds,
            players=tuple(Shown(seat.name, seat.bot, n == lobby.host_seat) for n, seat in enumerate(seats)),
            seat=lobby.seat,
        )
        if lobby.seat is not None:
            self._identity.keep()
        for name in sorted(before - {seat.name for seat in seats}):
            self._world.tell(events.Notice("left", f"{name} left."))
        for n, seat in enumerate(seats):
            if seat.name not in before:
                self._world.tell(events.Joined(n, seat.name, you=n == lobby.seat))

    def _refused(self, refused: messages.Refused) -> None:
        if refused.id is not None and self._player is not None:
            self._player.refused(refused.id)
        # A step that was overtaken by a void round is nobody's news.
        if refused.id is not None or refused.code != "stale":
            self._world.tell(events.Refused(clean(refused.code, 40), sentence(refused), refused.id))


def sentence(message: messages.Refused | messages.Closed) -> str:
    return clean(message.message, _MESSAGE_LENGTH) or "The host said no, and gave no reason."


def _unknown_rules(error: BadInput) -> NotAdmitted:
    problem = clean(str(error), _MESSAGE_LENGTH)
    return NotAdmitted(
        "rules", f"This p2pdomino cannot play that table's rules; it may need an update. {problem}"
    )


def _known_rules(lobby: messages.Lobby) -> Rules:
    try:
        return rules_of(lobby.terms)
    except BadInput as error:
        raise _unknown_rules(error) from None


def _opened(first: bytes, world: World) -> Ledger:
    try:
        return Ledger(first, world.dealer)
    except BadInput as error:
        raise _unknown_rules(error) from None
