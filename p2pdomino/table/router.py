"""Turns the bytes on a node's connections into messages for whichever of its parts owns each one."""

from p2pdomino.errors import NotAdmitted, TableLost
from p2pdomino.table.effects import Link
from p2pdomino.table.guest.fork import Parted
from p2pdomino.table.guest.guest import Unheard, sentence
from p2pdomino.table.guest.uplink import Line
from p2pdomino.table.host.admission import Door
from p2pdomino.table.host.host import Host
from p2pdomino.table.refusal import Refusal
from p2pdomino.table.roles import Roles
from p2pdomino.wire import messages
from p2pdomino.wire.frames import Fields, FrameReader, Malformed, unpack
from p2pdomino.wire.messages import TO_GUEST, TO_HOST

_WORTH_RETRYING = ("not_hosting", "busy", "too_slow")


class Switchboard:
    def __init__(self, roles: Roles) -> None:
        self._roles, self._world, self._guest = roles, roles.world, roles.guest
        self.door = Door(roles.world, roles.identity, self._host_or_refuse, self._answer, self._turn_away)
        self._readers: dict[Link, FrameReader] = {}

    def received(self, link: Link, data: bytes) -> None:
        line = self._line_on(link)
        if line and line.welcome:
            line.heard = self._world.now
        if not self._hears(link):
            return
        try:
            if link not in self._readers:
                self._readers[link] = FrameReader()
            for earlier, frame in enumerate(self._readers[link].feed(data)):
                if earlier and line is None:
                    # This frame may already answer what the last one brought about.
                    self._roles.converse()
                if self._roles.ended or not self._hears(link):
                    break
                self._route(link, frame, unpack(frame))
        except Malformed as error:
            if line is None:
                self._turn_away(link, Refusal("malformed", f"That was no message of this protocol: {error}."))
            elif self._roles.admitted:
                raise TableLost(f"The host sent nonsense, so you left the table: {error}.") from None
            else:
                problem = f"What answers at {line.address} is not a p2pdomino table: check the port."
                raise NotAdmitted("not_a_table", problem) from None
        except Refusal as refusal:
            self._turn_away(link, refusal)

    def forget(self, link: Link) -> None:
        self._readers.pop(link, None)

    def closed(self, link: Link) -> None:
        roles = self._roles
        self.forget(link)
        self.door.strangers.pop(link, None)
        if roles.recovery.search is not None:
            roles.recovery.search.questions.pop(link, None)
        if roles.host is not None:
            roles.host.lost(link)
        if line := self._line_on(link):
            roles.lose_line(line)

    def _line_on(self, link: Link) -> Line | None:
        line = self._guest.line
        return line if line is not None and line.link == link else None

    def _hears(self, link: Link) -> bool:
        host, search = self._roles.host, self._roles.recovery.search
        return (
            self._line_on(link) is not None
            or (host is not None and link in host.room.peers)
            or (search is not None and link in search.questions)
            or link in self.door.strangers
        )

    def _route(self, link: Link, frame: bytes, fields: Fields) -> None:
        roles, search, ledger = self._roles, self._roles.recovery.search, self._guest.ledger
        if line := self._line_on(link):
            self._from_host(line, frame, fields)
        elif search is not None and link in search.questions:
            standing = TO_GUEST.read(fields)
            if isinstance(standing, messages.Standing) and standing.key not in roles.recovery.parted:
                search.hear(link, standing, ledger.roster if ledger else None)
            search.hang_up(link)
        elif roles.host is not None and link in roles.host.room.peers:
            roles.host.receive(link, TO_HOST.read(fields))
        else:
            self.door.receive(link, fields)
            self._drop_earlier_tries(link)

    def _drop_earlier_tries(self, link: Link) -> None:
        """A response still on its way, on a line that its guest gave up, would replace the good one."""
        peer = self._roles.host.room.peers.get(link) if self._roles.host else None
        if peer is None or peer.key is None:
            return
        for earlier, stranger in list(self.door.strangers.items()):
            if earlier < link and stranger.hello and stranger.hello.key == peer.key:
                self._turn_away(earlier, Refusal("replaced", "You are in already, on a newer connection."))

    def _from_host(self, line: Line, frame: bytes, fields: Fields) -> None:
        roles, guest = self._roles, self._guest
        if "n" in fields:
            try:
                guest.read_entry(frame, fields)
            except Unheard:
                roles.hang_up(line)
            except Parted:
                roles.part_from(line)
            else:
                roles.inherit_if_heir()
            return
        match TO_GUEST.read(fields):
            case messages.Challenge() as challenge if not line.proved:
                line.prove(challenge, roles.identity, roles.manner.password, roles.manner.port, guest.ledger)
            case messages.Refused() as refused if line.welcome is None:
                if not roles.admitted:
                    raise NotAdmitted(refused.code, sentence(refused))
                if refused.code not in _WORTH_RETRYING:
                    raise TableLost(f"The host did not let you back in. {sentence(refused)}")
            case _ if not line.proved and fields["type"] in TO_GUEST.kinds:
                raise Malformed("a guest with a key must be challenged first")
            case messages.Welcome() as welcome:
                guest.receive(welcome)
                roles.welcomed()
            case messages.Closed() if guest.ledger and guest.ledger.over:
                roles.end(None)
            case message:
                guest.receive(message)

    def _host_or_refuse(self) -> Host:
        if self._roles.host is None:
            where = f": join {self._roles.recovery.route} instead" if self._guest.caught_up else " just now"
            raise Refusal("not_hosting", f"That player is not hosting{where}.")
        return self._roles.host

    def _answer(self, link: Link, seek: messages.Seek) -> None:
        if standing := self._roles.recovery.standing(self._roles.host, seek):
            self._world.send(link, standing)
        self._world.close(link)
        self.closed(link)

    def _turn_away(self, link: Link, refusal: Refusal) -> None:
        self._world.send(link, messages.Refused(refusal.code, str(refusal)))
        self._world.close(link)
        self.closed(link)
