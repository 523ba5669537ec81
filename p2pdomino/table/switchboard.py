"""Turns the bytes on a node's connections into messages for whichever of its parts owns each one."""

from typing import TYPE_CHECKING

from p2pdomino.errors import NotAdmitted, TableLost
from p2pdomino.table.door import Door
from p2pdomino.table.effects import Link
from p2pdomino.table.guest import Unheard, sentence
from p2pdomino.table.host import Host
from p2pdomino.table.line import Line
from p2pdomino.table.retelling import Parted
from p2pdomino.table.room import Refusal
from p2pdomino.wire import messages
from p2pdomino.wire.frames import Fields, FrameReader, Malformed, unpack
from p2pdomino.wire.messages import TO_GUEST, TO_HOST

if TYPE_CHECKING:
    from p2pdomino.table.node import Node

_WORTH_RETRYING = ("not_hosting", "busy", "too_slow")


class Switchboard:
    def __init__(self, node: "Node") -> None:
        self._node, self._world, self._guest = node, node.world, node.guest
        self.door = Door(node.world, node.identity, self._host_or_refuse, self._answer, self._turn_away)
        self._readers: dict[Link, FrameReader] = {}

    def received(self, link: Link, data: bytes) -> None:
        if line := self._line_on(link):
            line.heard = self._world.now
        if not self._hears(link):
            return
        try:
            if link not in self._readers:
                self._readers[link] = FrameReader()
            for earlier, frame in enumerate(self._readers[link].feed(data)):
                if earlier and line is None:
                    # This frame may already answer what the last one brought about.
                    self._node.converse()
                if self._node.ended or not self._hears(link):
                    break
                self._route(link, frame, unpack(frame))
        except Malformed as error:
            if line is None:
                self._turn_away(link, Refusal("malformed", f"That was no message of this protocol: {error}."))
            elif self._node.admitted:
                raise TableLost(f"The host sent nonsense, so you left the table: {error}.") from None
            else:
                problem = f"What answers at {line.address} is not a p2pdomino table: check the port."
                raise NotAdmitted("not_a_table", problem) from None
        except Refusal as refusal:
            self._turn_away(link, refusal)

    def forget(self, link: Link) -> None:
        self._readers.pop(link, None)

    def closed(self, link: Link) -> None:
        node = self._node
        self.forget(link)
        self.door.strangers.pop(link, None)
        if node.recovery.search is not None:
            node.recovery.search.questions.pop(link, None)
        if node.host is not None:
            node.host.lost(link)
        if line := self._line_on(link):
            node.lose_line(line)

    def _line_on(self, link: Link) -> Line | None:
        line = self._guest.line
        return line if line is not None and line.link == link else None

    def _hears(self, link: Link) -> bool:
        host, search = self._node.host, self._node.recovery.search
        return (
            self._line_on(link) is not None
            or (host is not None and link in host.room.peers)
            or (search is not None and link in search.questions)
            or link in self.door.strangers
        )

    def _route(self, link: Link, frame: bytes, fields: Fields) -> None:
        node, search, ledger = self._node, self._node.recovery.search, self._guest.ledger
        if line := self._line_on(link):
            self._from_host(line, frame, fields)
        elif search is not None and link in search.questions:
            standing = TO_GUEST.read(fields)
            if isinstance(standing, messages.Standing) and standing.key not in node.recovery.parted:
                search.hear(link, standing, ledger.roster if ledger else None)
            search.hang_up(link)
        elif node.host is not None and link in node.host.room.peers:
            node.host.receive(link, TO_HOST.read(fields))
        else:
            self.door.receive(link, fields)
            self._drop_earlier_tries(link)

    def _drop_earlier_tries(self, link: Link) -> None:
        """A response still on its way, on a line that its guest gave up, would replace the good one."""
        peer = self._node.host.room.peers.get(link) if self._node.host else None
        if peer is None or peer.key is None:
            return
        for earlier, stranger in list(self.door.strangers.items()):
            if earlier < link and stranger.hello and stranger.hello.key == peer.key:
                self._turn_away(earlier, Refusal("replaced", "You are in already, on a newer connection."))

    def _from_host(self, line: Line, frame: bytes, fields: Fields) -> None:
        node, guest = self._node, self._guest
        if "n" in fields:
            try:
                guest.read_entry(frame, fields)
            except Unheard:
                node.hang_up(line)
            except Parted:
                node.part_from(line)
            else:
                node.inherit_if_heir()
            return
        match TO_GUEST.read(fields):
            case messages.Challenge() as challenge if not line.proved:
                line.prove(challenge, node.identity, node.password, node.port, guest.ledger)
            case messages.Refused() as refused if line.welcome is None:
                if not node.admitted:
                    raise NotAdmitted(refused.code, sentence(refused))
                if refused.code not in _WORTH_RETRYING:
                    raise TableLost(f"The host did not let you back in. {sentence(refused)}")
            case _ if not line.proved and fields["type"] in TO_GUEST.kinds:
                raise Malformed("a guest with a key must be challenged first")
            case messages.Welcome() as welcome:
                guest.receive(welcome)
                node.welcomed()
            case messages.Closed() if guest.ledger and guest.ledger.over:
                node.end(None)
            case message:
                guest.receive(message)

    def _host_or_refuse(self) -> Host:
        if self._node.host is None:
            where = f": join {self._node.recovery.route} instead" if self._guest.caught_up else " just now"
            raise Refusal("not_hosting", f"That player is not hosting{where}.")
        return self._node.host

    def _answer(self, link: Link, seek: messages.Seek) -> None:
        if standing := self._node.recovery.standing(self._node.host, seek):
            self._world.send(link, standing)
        self._world.close(link)
        self.closed(link)

    def _turn_away(self, link: Link, refusal: Refusal) -> None:
        self._world.send(link, messages.Refused(refusal.code, str(refusal)))
        self._world.close(link)
        self.closed(link)
