"""Connections that are not yet let in: the hello, the challenge, the password, and their limits."""

import hmac
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from p2pdomino.fair.keys import is_key, password_proof, signed_by
from p2pdomino.record import statements
from p2pdomino.table.effects import Link, World
from p2pdomino.table.host.host import Host
from p2pdomino.table.host.peers import Peer
from p2pdomino.table.identity import Identity
from p2pdomino.table.refusal import Refusal
from p2pdomino.wire import limits
from p2pdomino.wire.addresses import Address
from p2pdomino.wire.frames import Fields
from p2pdomino.wire.messages import TO_HOST, Challenge, Hello, Response, Seek

_PASSWORD_NEEDED = "This table has a password: ask the host for it, and give it with --password."


@dataclass(slots=True)
class _Stranger:
    ip: str
    since: float
    hello: Hello | None = None
    nonce: bytes = b""
    response: Response | None = None
    """Held here while its address waits after a wrong password."""


class Door:
    def __init__(
        self,
        world: World,
        identity: Identity,
        host: Callable[[], Host],
        answer: Callable[[Link, Seek], None],
        turn_away: Callable[[Link, Refusal], None],
    ) -> None:
        """`host` raises `Refusal` while the node is only a guest; the door still answers `seek` then."""
        self._world, self._identity = world, identity
        self._host, self._answer, self._turn_away = host, answer, turn_away
        self.strangers: dict[Link, _Stranger] = {}
        self._next_try: dict[str, float] = {}

    def accept(self, link: Link, ip: str) -> None:
        self.strangers[link] = _Stranger(ip, self._world.now)
        if len(self.strangers) > limits.STRANGERS:
            # The oldest of the biggest crowd goes, so idle sockets cannot keep a newcomer out.
            ((crowd, _),) = Counter(stranger.ip for stranger in self.strangers.values()).most_common(1)
            oldest = next(link for link, stranger in self.strangers.items() if stranger.ip == crowd)
            self._turn_away(oldest, Refusal("busy", "Too many connections have not said hello. Try again."))

    def receive(self, link: Link, fields: Fields) -> None:
        stranger = self.strangers[link]
        # Before anything else is read: another version's hello may have another shape.
        theirs = fields.get("protocol")
        if type(theirs) is int and theirs != limits.PROTOCOL:
            raise Refusal(
                "protocol",
                f"This table speaks protocol {limits.PROTOCOL} and you speak protocol {theirs}: "
                "update the older p2pdomino.",
            )
        match TO_HOST.read(fields), stranger.hello, stranger.response:
            case Seek() as seek, None, _:
                self._answer(link, seek)
            case Hello() as hello, None, _:
                self._greet(link, stranger, hello)
            case Response() as response, Hello(), None:
                stranger.response = response
                self._judge(link, stranger)
            case _:
                raise Refusal(
                    "hello_first", "Open with `hello`, and answer a `challenge` with one `response`."
                )

    def tick(self) -> None:
        now = self._world.now
        for link, stranger in list(self.strangers.items()):
            try:
                if now - stranger.since >= limits.HELLO_SECONDS:
                    raise Refusal(
                        "too_slow", f"You were not in within {limits.HELLO_SECONDS} seconds. Try again."
                    )
                if stranger.response is not None:
                    self._judge(link, stranger)
            except Refusal as refusal:
                self._turn_away(link, refusal)
        self._next_try = {ip: time for ip, time in self._next_try.items() if time > now}

    def _greet(self, link: Link, stranger: _Stranger, hello: Hello) -> None:
        keepsake = self._identity.keepsake
        if hello.key is not None and not is_key(hello.key):
            raise Refusal("bad_proof", "That is not an Ed25519 public key.")
        locked = self._is_locked_to(hello)
        if locked and not hello.password:
            raise Refusal("password", _PASSWORD_NEEDED)
        stranger.hello = hello
        if hello.key is None and not locked:
            self._let_in(link, stranger, Response())
            return
        assert keepsake.table is not None
        stranger.nonce = self._world.random(16)
        salt = keepsake.salt if hello.password else None
        self._world.send(link, Challenge(keepsake.table, self._identity.key.public, stranger.nonce, salt))

    def _is_locked_to(self, hello: Hello) -> bool:
        return not self._host().knows(hello.key) and self._identity.keepsake.password_key is not None

    def _judge(self, link: Link, stranger: _Stranger) -> None:
        hello, response, keepsake = stranger.hello, stranger.response, self._identity.keepsake
        assert hello and response and keepsake.table
        locked = self._is_locked_to(hello)
        if locked and self._next_try.get(stranger.ip, self._world.now) > self._world.now:
            return
        statement = statements.admission(keepsake.table, self._identity.key.public, stranger.nonce, hello.key)
        if hello.key is not None and not signed_by(hello.key, statement, response.proof):
            raise Refusal("bad_proof", "The challenge was not signed with that key.")
        if locked:
            assert keepsake.password_key is not None
            if not hmac.compare_digest(response.mac or b"", password_proof(keepsake.password_key, statement)):
                self._next_try[stranger.ip] = self._world.now + limits.PASSWORD_SECONDS
                raise Refusal("password", "That is not this table's password: ask the host for it.")
        self._let_in(link, stranger, response)

    def _let_in(self, link: Link, stranger: _Stranger, response: Response) -> None:
        assert stranger.hello is not None
        address = str(Address(stranger.ip, response.port)) if response.port and stranger.hello.key else None
        del self.strangers[link]
        self._host().admit(Peer(link, stranger.hello, address, self._world.now), response)
