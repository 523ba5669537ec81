"""A guest's line to its host: the handshake, the heartbeat, and catching up with the host's record."""

from p2pdomino.errors import NotAdmitted, TableLost
from p2pdomino.fair.keys import password_key, password_proof
from p2pdomino.record import statements
from p2pdomino.record.chain import Chain
from p2pdomino.record.ledger import Ledger
from p2pdomino.table.effects import LOCAL, Link, World
from p2pdomino.table.identity import Identity
from p2pdomino.wire import limits, messages
from p2pdomino.wire.addresses import Address
from p2pdomino.wire.frames import Message

_CHALLENGE_SECONDS = 5
# Long enough to wait in line behind wrong passwords, and short of the host's own limit.
_WELCOME_SECONDS = 7


class Line:
    def __init__(self, world: World, link: Link, address: Address | None, key: bytes | None = None) -> None:
        self._world = world
        self.link = link
        self.address = address
        self.key = key
        """Of the node that a search found at that address."""
        self.proved = False
        self.welcome: messages.Welcome | None = None
        self.heard = self._pinged = world.now

    def send(self, message: Message) -> None:
        if self.link == LOCAL:
            self._world.to_local_host.append(message)
        else:
            self._world.send(self.link, message)

    def is_silent(self, *, first: bool) -> bool:
        """Before the welcome only a challenge is heard, so that chatter cannot keep a guest waiting."""
        at_first = _WELCOME_SECONDS if self.proved else _CHALLENGE_SECONDS
        allowed = at_first if first else limits.SILENCE_SECONDS
        return self.link != LOCAL and self._world.now - self.heard >= allowed

    @property
    def due(self) -> float:
        """When the next heartbeat is, or the host's silence becomes too long."""
        return min(self._pinged + limits.PING_SECONDS, self.heard + limits.SILENCE_SECONDS)

    def beat(self) -> None:
        if self.link != LOCAL and self.welcome and self._world.now - self._pinged >= limits.PING_SECONDS:
            self._pinged = self._world.now
            self.send(messages.Ping())

    def prove(
        self,
        challenge: messages.Challenge,
        identity: Identity,
        password: str | None,
        port: int | None,
        ledger: Ledger | None,
    ) -> None:
        if identity.keepsake.table not in (None, challenge.table):
            raise TableLost(f"There is another table at {self.address} now: yours has closed.")
        if challenge.host == identity.key.public:
            raise NotAdmitted("own_table", "That is your own table.")
        identity.change(table=challenge.table)
        if challenge.salt is not None and password is not None and identity.keepsake.password_key is None:
            identity.change(salt=challenge.salt, password_key=password_key(password, challenge.salt))
        statement = statements.admission(
            challenge.table, challenge.host, challenge.nonce, identity.key.public
        )
        known = identity.keepsake.password_key
        answer = password_proof(known, statement) if known and challenge.salt else None
        self.proved, self.heard = True, self._world.now
        chain = ledger.chain if ledger else Chain()
        self.send(messages.Response(identity.key.sign(statement), answer, port, len(chain), chain.head))
