"""The host: it lets guests in, passes their messages to the lobby or the match, and notices when they go."""

from msgspec.structs import replace

from p2pdomino.phrases import Phrase
from p2pdomino.phrases import table as say
from p2pdomino.record import statements
from p2pdomino.record.chain import Chain
from p2pdomino.record.ledger import Ledger
from p2pdomino.record.round_log import RoundLog
from p2pdomino.rules import Move
from p2pdomino.table import inputs
from p2pdomino.table.effects import LOCAL
from p2pdomino.table.events import Notice
from p2pdomino.table.host.attendance import Attendance
from p2pdomino.table.host.finished import Finished, check_edition, take_back_seat
from p2pdomino.table.host.lobby import Seating
from p2pdomino.table.host.match import Playing
from p2pdomino.table.host.peers import Peer, Peers
from p2pdomino.table.identity import Identity
from p2pdomino.table.refusal import Refusal, chat_line
from p2pdomino.table.world import World
from p2pdomino.wire import entries, limits, messages
from p2pdomino.wire.fields import Terms
from p2pdomino.wire.frames import Message
from p2pdomino.wire.text import seat_name

Phase = Seating | Playing | Finished


class Host:
    def __init__(self, world: World, identity: Identity, peers: Peers, phase: Phase) -> None:
        self._world, self._identity = world, identity
        self.peers, self.phase = peers, phase
        self._players = phase.players if isinstance(phase, Seating) else None

    @classmethod
    def of_lobby(cls, world: World, identity: Identity, terms: Terms, players: int | None) -> "Host":
        peers = Peers(world, identity.key)
        return cls(world, identity, peers, Seating(world, peers, terms, players))

    @classmethod
    def of_match(cls, world: World, identity: Identity, ledger: Ledger) -> "Host":
        peers = Peers(world, identity.key)
        return cls(world, identity, peers, Playing(world, identity, peers, ledger))

    @property
    def ledger(self) -> Ledger | None:
        return None if isinstance(self.phase, Seating) else self.phase.ledger

    @property
    def attendance(self) -> Attendance | None:
        return self.phase.attendance if isinstance(self.phase, Playing) else None

    @property
    def is_calm(self) -> bool:
        return not isinstance(self.phase, Playing) or self.phase.is_calm

    def knows(self, key: bytes | None) -> bool:
        return self.ledger.roster.knows(key) if self.ledger else self.peers.with_key(key) is not None

    def admit_own(self) -> messages.Welcome:
        return self.admit(Peer(LOCAL, self._identity.hello(), messages.Response(), self._world.now))

    def admit(self, peer: Peer) -> messages.Welcome:
        phase = self.phase
        if older := self.peers.with_key(peer.key):
            if older.link == LOCAL:
                raise Refusal("bad_proof", say.HOSTS_OWN_KEY)
            # The older connection may be half open, so it just goes.
            self.peers.say_goodbye(older, "replaced", say.REPLACED)
            self.lost(older)
        if self.ledger is not None:
            check_edition(self.ledger, peer)
        peer.wants_seat &= not peer.hello.watch
        if peer.hello.watch or (peer.wants_seat and not self._has_seat_for(peer)):
            self._name_watcher(peer)
            if peer.link != LOCAL and not (older or peer.wants_seat):
                self.peers.tell_seats(messages.Watching(peer.name))
        elif isinstance(phase, Seating):
            phase.seat(peer)
        else:
            take_back_seat(phase.ledger, peer)
        self.peers.add(peer)
        if isinstance(phase, Playing):
            phase.attendance.arrived(peer)
            if peer.seat is not None or not peer.is_outdated:
                peer.told_status = None
            return peer.welcome(self._world, phase.ledger.chain, phase.seconds_left)
        return peer.welcome(self._world, self.ledger.chain if self.ledger else Chain())

    def receive_own(self, message: Message) -> None:
        self._answer(self.peers.own, message)

    def receive(self, peer: Peer, message: Message | None) -> None:
        """Raises `Refusal` only for what must cost the peer its connection."""
        peer.heard, length = self._world.now, self._length
        self._answer(peer, message)
        if self._length == length and not peer.idle.spend(self._world.now):
            raise Refusal("too_fast", say.TOO_FAST(most=limits.IDLE_PER_SECOND))

    def lost(self, peer: Peer, *, left: bool = False, silent: bool = False) -> None:
        self.peers.drop(peer)
        match self.phase:
            case Seating() as lobby:
                lobby.lost(peer)
            case Playing(attendance=attendance) if peer.seat is not None:
                attendance.lost(peer.seat, left=left, silent=silent)

    def tick(self) -> None:
        for peer in list(self.peers.by_link.values()):
            if peer.has_heartbeat and self._world.now - peer.heard >= limits.SILENCE_SECONDS:
                self.lost(peer, silent=True)
        if isinstance(self.phase, Playing):
            self.phase.showing_last_tile = False

    def thought(self, ticket: int, move: Move) -> None:
        if isinstance(self.phase, Playing) and (referee := self.phase.referee):
            referee.thought(ticket, move)

    def step(self) -> bool:
        """Do one thing that is due, so that this node's guest sees each before the next. False if none is."""
        phase = self.phase
        if isinstance(phase, Seating):
            phase.show()
            if phase.is_due:
                self._begin(phase)
                return True
        elif isinstance(phase, Playing):
            if phase.ledger.over:
                self.phase = Finished(phase.ledger, phase.latecomers.promises)
                return True
            if phase.step() or self._take_deferred(phase):
                return True
        self._tell_status()
        return False

    def obey(self, command: inputs.HostCommand) -> None:
        match command, self.phase:
            case inputs.Rematch(), Finished(ledger, promised):
                self.phase = Seating.after(self._world, self.peers, ledger, self._players, promised)
            case inputs.Rematch(), _:
                raise Refusal("started", say.NOT_OVER_YET)
            case inputs.Change(terms), Seating() as lobby:
                lobby.change(terms)
            case inputs.Change(terms), Finished(ledger, promised):
                lobby = Seating.after(self._world, self.peers, ledger, None, promised)
                lobby.change(terms)
                self.phase, self._players = lobby, None
            case inputs.GiveSeat(name, seat), Seating() | Playing() as phase:
                phase.give_seat(name, seat)
            case inputs.EndMatch(), Playing() as playing:
                playing.end_early()
            case inputs.EndMatch() | inputs.GiveSeat(), _:
                raise Refusal("no_match", say.NO_MATCH)
            case inputs.Begin(), Seating() as lobby:
                self._begin(lobby)
            case inputs.AddBot(level), Seating() as lobby:
                lobby.add_bot(level)
            case inputs.SetBot(seat, level), Seating() as lobby:
                lobby.set_bot(seat, level)
            case inputs.Swap(seat, other), Seating() as lobby:
                lobby.swap(seat, other)
            case inputs.Remove(seat), Seating() as lobby:
                lobby.remove(seat)
            case _:
                raise Refusal("started", say.ALREADY_BEGUN)

    def begin_when_full(self) -> None:
        if isinstance(lobby := self.phase, Seating) and lobby.players is None:
            self._players = lobby.players = lobby.size
            self._world.tell(Notice("starts_when_full", say.STARTS_WHEN_FULL(seats=lobby.size)))

    def leave(self) -> None:
        if not (isinstance(self.phase, Playing) and self.phase.hand_over()):
            self.close("host_left", say.HOST_LEFT)

    def close(self, code: str, why: Phrase) -> None:
        for peer in self.peers.by_link.values():
            if peer.link != LOCAL:
                self.peers.say_goodbye(peer, code, why)

    @property
    def _length(self) -> int:
        return len(self.ledger.chain) if self.ledger else 0

    def _begin(self, lobby: Seating) -> None:
        lobby.check_count()
        lobby.show()
        world, identity = self._world, self._identity
        identity.keep()
        opening = entries.Match(
            identity.table, world.random(16), lobby.terms, identity.key.public, lobby.sitters()
        )
        self.phase = Playing(world, identity, self.peers, self.peers.begin(opening))

    def _has_seat_for(self, peer: Peer) -> bool:
        if isinstance(self.phase, Seating):
            return self.phase.has_room
        return self.phase.ledger.roster.seat_of(peer.key) is not None

    def _take_deferred(self, playing: Playing) -> bool:
        for peer in self.peers.by_link.values():
            if peer.deferred and not playing.defers(peer.deferred[0]):
                self._answer(peer, peer.deferred.popleft())
                return True
        return False

    def _answer(self, peer: Peer, message: Message | None) -> None:
        try:
            self._take(peer, message)
        except Refusal as refusal:
            self._world.send(
                peer.link, refusal.sent(message.id if isinstance(message, messages.Move) else None)
            )

    def _take(self, peer: Peer, message: Message | None) -> None:
        match message, self.phase:
            case messages.Ping(), _:
                self._world.send(peer.link, messages.Pong())
            case Message(), Playing() as playing if playing.defers(message):
                peer.deferred.append(message)
            case messages.Move() | messages.Step() | messages.Sign() | messages.Seed(), Playing() as playing:
                playing.receive(peer, message)
            case messages.Sign(), Finished():
                pass
            case messages.Move() | messages.Step() | messages.Sign(), _:
                raise Refusal("stale", say.NO_ROUND)
            case messages.Chat(), _:
                self._chat(peer, message)
            case messages.Ready(), Playing() as playing:
                playing.reading -= {peer.seat}
            case messages.Pause(paused, again), Playing() as playing:
                if not (again and playing.attendance.pause.has_turned):
                    playing.pause(peer, paused=paused)
            case messages.Pause(again=True), _:
                pass
            case messages.Pause(), _:
                raise Refusal("no_match", say.NO_MATCH)
            case messages.WantSeat(), _:
                has_one = peer.seat is not None or (self.ledger and self._has_seat_for(peer))
                if has_one or peer.key is None or peer.link == LOCAL:
                    raise Refusal("no_seat", say.CANNOT_WAIT)
                peer.wants_seat = True
            case messages.Hinted(), Playing(ledger=Ledger(round=RoundLog() as log)):
                if log.turn == peer.own_seat() and peer.hinted != log.after:
                    peer.hinted = log.after
                    self.peers.tell_seats(messages.Hint(log.turn))
            case messages.Idle(idle), _:
                peer.is_idle = idle
            case messages.Leave(), _:
                self.lost(peer, left=True)
            case messages.Ready() | messages.Seed() | messages.Hinted(), _:
                pass
            case _:
                raise Refusal("unknown", say.UNKNOWN_MESSAGE)

    def _chat(self, peer: Peer, chat: messages.Chat) -> None:
        text = chat_line(chat.text)
        if not peer.chat.spend(self._world.now):
            raise Refusal("chat_rate", say.CHAT_RATE)
        if not isinstance(self.phase, Playing) or self.phase.attendance.is_holding:
            for link in self.peers.by_link:
                self._world.send(link, entries.Said(peer.name, text, peer.seat))
            return
        ledger, proof = self.phase.ledger, None
        if ledger.chain.size > limits.CHAT_RECORD_BYTES:
            raise Refusal("record_full", say.NO_ROOM_FOR_CHAT)
        if peer.seat is not None and peer.key is not None:
            peer.check(statements.chat(ledger.opening.id, peer.seat, text), proof := chat.proof)
        self.phase.append(entries.Said(peer.name, text, peer.seat, proof))

    def _name_watcher(self, peer: Peer) -> None:
        watchers = self.peers.watchers
        if len(watchers) >= limits.WATCHERS:
            raise Refusal("watchers", say.TOO_MANY_WATCHERS(most=limits.WATCHERS))
        players = self.phase.names if isinstance(self.phase, Seating) else self.phase.ledger.roster.names
        peer.name = seat_name(peer.hello.name, [*players, *(other.name for other in watchers)])

    def _tell_status(self) -> None:
        phase, peers = self.phase, self.peers
        playing = phase if isinstance(phase, Playing) else None
        status = messages.Status(
            watchers=0,
            reading=(),
            waiting=tuple(peer.name for peer in peers.waiting),
            idle=tuple(seat for seat, peer in peers.seated.items() if peer.is_idle),
            outdated=phase.outdated if isinstance(phase, Seating) else (),
        )
        # Watchers are not told their own number: each new one would cost a message to all the others.
        for_watchers = playing.status(status) if playing else status
        for_seats = replace(for_watchers, watchers=len(peers.watchers))
        for peer in peers.by_link.values():
            status = for_seats if peer.seat is not None or peer.link == LOCAL else for_watchers
            if peer.is_outdated:
                status = messages.Status(status.watchers, status.reading if status is for_seats else ())
            if peer.told_status != status:
                peer.told_status = status
                self._world.send(
                    peer.link, replace(status, seconds_left=playing.seconds_left if playing else None)
                )
