"""The host: it lets guests in, passes their messages to the lobby or the match, and notices when they go."""

from collections.abc import Callable

from p2pdomino.record import statements
from p2pdomino.record.chain import Chain
from p2pdomino.record.ledger import Ledger
from p2pdomino.table.effects import LOCAL, Link, World
from p2pdomino.table.events import Notice
from p2pdomino.table.host.lobby import Chair, Lobby
from p2pdomino.table.host.match import Sitting
from p2pdomino.table.host.peers import Peer, Room
from p2pdomino.table.identity import Identity
from p2pdomino.table.refusal import Refusal, chat_line
from p2pdomino.wire import entries, limits, messages
from p2pdomino.wire.entries import Entry
from p2pdomino.wire.fields import Sitter
from p2pdomino.wire.frames import Message
from p2pdomino.wire.text import seat_name


class Host:
    def __init__(
        self, world: World, identity: Identity, lobby: Lobby, noted: Callable[[Ledger, Entry | None], None]
    ) -> None:
        self._world, self._identity = world, identity
        self.room = Room(world, identity.key, noted)
        self.lobby = lobby
        self.sitting: Sitting | None = None
        self._shown: tuple[Sitter, ...] | None = None
        self._status = messages.Status(0, ())

    def sit(self, ledger: Ledger) -> Sitting:
        self.sitting = Sitting(self._world, self._identity, self.room, ledger, self._dismiss)
        return self.sitting

    def knows(self, key: bytes | None) -> bool:
        if self.sitting is None:
            return key in self.room.keys
        return self.sitting.ledger.roster.knows(key)

    def admit(self, peer: Peer, response: messages.Response) -> None:
        older = next(
            (other for other in self.room.peers.values() if peer.key and other.key == peer.key), None
        )
        if older is not None and older.link == LOCAL:
            raise Refusal("bad_proof", "That key is the host's own.")
        if older is not None:
            self._replace(older, peer)
        if peer.hello.watch:
            self._name_watcher(peer)
        elif self.sitting is not None:
            roster = self.sitting.ledger.roster
            peer.seat = roster.seat_of(peer.key)
            if peer.seat is None:
                raise Refusal(
                    "started", "The table is full: its match has begun. You can watch, with --watch."
                )
            peer.name = roster.names[peer.seat]
            self.room.seat_again(peer.seat, peer)
        else:
            if not peer.name:
                self.lobby.seat(peer)
            self._number_seats()
        self.room.peers[peer.link] = peer
        self._welcome(peer, response)

    def receive(self, link: Link, message: Message | None) -> None:
        """Raises `Refusal` only for what must cost the peer its connection."""
        peer = self.room.peers[link]
        peer.heard = self._world.now
        length = self._length()
        try:
            self._take(peer, message)
        except Refusal as refusal:
            turn = message.id if isinstance(message, messages.Move) else None
            self._world.send(link, messages.Refused(refusal.code, str(refusal), turn))
        if self._length() == length and link != LOCAL and not peer.idle.spend(self._world.now):
            raise Refusal("too_fast", f"You sent more than {limits.IDLE_PER_SECOND} idle messages a second.")

    def lost(self, link: Link, *, left: bool = False) -> None:
        peer = self.room.peers.pop(link, None)
        if peer is None or peer.seat is None:
            return
        del self.room.seated[peer.seat]
        if self.sitting is not None:
            self.sitting.attendance.lost(peer.seat, left=left)
        else:
            del self.lobby.chairs[peer.seat]
            self._number_seats()

    def tick(self) -> None:
        if self.sitting is not None:
            self.sitting.pausing = False
        # Only a guest with a key promises heartbeats; a plain one may think in silence.
        for link, peer in list(self.room.peers.items()):
            if link != LOCAL and peer.key and self._world.now - peer.heard >= limits.SILENCE_SECONDS:
                self._world.close(link)
                self.lost(link)

    def advance(self) -> None:
        if self.sitting is None:
            self._show_lobby()
            if self.lobby.is_due:
                self.start()
        if self.sitting is not None:
            self.sitting.advance()
        reading = tuple(sorted(self.sitting.reading)) if self.sitting else ()
        status = messages.Status(self._watchers(), reading)
        if status != self._status:
            self._status = status
            for link in {LOCAL, *(peer.link for peer in self.room.seated.values())}:
                self._world.send(link, status)

    def arranging(self) -> Lobby:
        if self.sitting is not None:
            raise Refusal("started", "The match has begun.")
        return self.lobby

    def start(self) -> None:
        lobby, table = self.arranging(), self._identity.keepsake.table
        assert table is not None
        lobby.check_count()
        self._show_lobby()
        key = self._identity.key
        opening = entries.Match(table, self._world.random(16), lobby.terms, key.public, lobby.sitters())
        self._identity.keep()
        self.sit(self.room.begin(Chain().seal(opening, key)))

    def start_when_full(self) -> None:
        """For a host whose input has ended, so that nobody can say `start`."""
        if self.sitting is None and self.lobby.players is None:
            self.lobby.players = size = self.lobby.size
            when = f"The input has ended, so the match starts once all {size} seats are taken."
            self._world.tell(Notice("starts_when_full", f"{when} For fewer, host with --players N."))

    def remove(self, seat: int) -> None:
        peer = self.arranging().chair(seat).peer
        if peer is None:
            del self.lobby.chairs[seat]
        elif peer.link == LOCAL:
            raise Refusal("no_seat", "You cannot remove yourself: leave to close the table.")
        else:
            self._close(peer, "removed", "The host took you off the table.")

    def rematch(self) -> None:
        if self.sitting is None or not self.sitting.ledger.over:
            raise Refusal("started", "The match is not over yet.")
        chairs = (
            Chair(seat.name, seat.bot, self.room.seated.get(n))
            for n, seat in enumerate(self.sitting.ledger.roster.seats)
        )
        self.lobby.chairs = [chair for chair in chairs if chair.bot or chair.peer]
        self.sitting = self._shown = None
        for peer in self.room.peers.values():
            peer.told_turn = 0

    def close(self, code: str, message: str) -> None:
        for link in self.room.peers.keys() - {LOCAL}:
            self._world.send(link, messages.Closed(code, message))

    def _take(self, peer: Peer, message: Message | None) -> None:
        match message:
            case messages.Move() | messages.Step() | messages.Sign():
                if self.sitting is None:
                    raise Refusal("stale", "The match has not begun.")
                self.sitting.receive(peer, message)
            case messages.Ping():
                self._world.send(peer.link, messages.Pong())
            case messages.Chat():
                self._chat(peer, message)
            case messages.Ready():
                if self.sitting is not None:
                    self.sitting.reading -= {peer.seat}
            case messages.Leave():
                self._world.close(peer.link)
                self.lost(peer.link, left=True)
            case _:
                raise Refusal("unknown", "This host does not take that message here.")

    def _chat(self, peer: Peer, chat: messages.Chat) -> None:
        text = chat_line(chat.text)
        if not peer.chat.spend(self._world.now):
            raise Refusal("chat_rate", "That is a lot of chat at once: wait a moment.")
        if self.sitting is None or self.sitting.ledger.over:
            for link in self.room.peers:
                self._world.send(link, entries.Said(peer.name, text, peer.seat))
            return
        ledger, proof = self.sitting.ledger, None
        if ledger.chain.size > limits.CHAT_RECORD_BYTES:
            raise Refusal("record_full", "The record has no more room for chat.")
        if peer.seat is not None and peer.key is not None:
            peer.check(statements.chat(ledger.opening.id, peer.seat, text), proof := chat.proof)
        self.sitting.append(entries.Said(peer.name, text, peer.seat, proof))

    def _welcome(self, peer: Peer, response: messages.Response) -> None:
        world, sitting = self._world, self.sitting
        if sitting is None:
            world.send(peer.link, messages.Welcome(limits.PROTOCOL, peer.name, peer.seat, 0, 0))
            if self._shown == self.lobby.sitters():
                self._show_lobby_to(peer)
            return
        chain, clock = sitting.ledger.chain, sitting.referee.clock if sitting.referee else None
        start = response.have if chain.heads[response.have : response.have + 1] == [response.head] else 0
        world.send(
            peer.link, messages.Welcome(limits.PROTOCOL, peer.name, peer.seat, start, len(chain), clock)
        )
        world.send_entries(peer.link, chain.frames[start:])
        if peer.seat is not None:
            world.send(peer.link, self._status)
            sitting.attendance.arrived(peer)

    def _replace(self, older: Peer, peer: Peer) -> None:
        """The same key on a new connection: the older one may be half open, so it just goes."""
        self._world.send(
            older.link, messages.Closed("replaced", "Your seat was taken back from somewhere else.")
        )
        self._world.close(older.link)
        if older.seat is None or peer.hello.watch:
            self.lost(older.link)
            return
        del self.room.peers[older.link]
        if self.sitting is None:
            self.lobby.chairs[older.seat].peer, peer.name = peer, older.name

    def _name_watcher(self, peer: Peer) -> None:
        if self._watchers() >= limits.WATCHERS:
            raise Refusal("watchers", f"This table already has {limits.WATCHERS} watchers. Try again later.")
        players = self.sitting.ledger.roster.names if self.sitting else self.lobby.names
        others = (
            other.name for other in self.room.peers.values() if other.seat is None and other.link != LOCAL
        )
        peer.name = seat_name(peer.hello.name, [*players, *others])

    def _watchers(self) -> int:
        own = self.room.peers.get(LOCAL)
        return len(self.room.peers) - len(self.room.seated) - (own is not None and own.seat is None)

    def _length(self) -> int:
        return len(self.sitting.ledger.chain) if self.sitting else 0

    def _number_seats(self) -> None:
        self.room.seated.clear()
        for seat, chair in enumerate(self.lobby.chairs):
            if chair.peer is not None:
                chair.peer.seat = seat
                self.room.seated[seat] = chair.peer

    def _show_lobby(self) -> None:
        self._number_seats()
        if self._shown != (sitters := self.lobby.sitters()):
            self._shown = sitters
            for peer in self.room.peers.values():
                self._show_lobby_to(peer)

    def _show_lobby_to(self, peer: Peer) -> None:
        seats = tuple(Sitter(chair.name, chair.bot) for chair in self.lobby.chairs)
        self._world.send(
            peer.link, messages.Lobby(self.lobby.terms, seats, peer.seat, self.room.peers[LOCAL].seat)
        )

    def _dismiss(self, peer: Peer) -> None:
        """A guest that is connected, but holds the table up by not answering what no person decides."""
        if peer.link != LOCAL and self.sitting is not None:
            self._close(
                peer, "too_slow", "Your program did not answer in time, so the table went on without it."
            )
            self.sitting.attendance.give_up_on([peer.own_seat()])

    def _close(self, peer: Peer, code: str, message: str) -> None:
        self._world.send(peer.link, messages.Closed(code, message))
        self._world.close(peer.link)
        self.lost(peer.link)
