"""A node's patience: how long its table has been lost, where to look for it, and when to act or give up."""

from p2pdomino.errors import BadInput
from p2pdomino.record import statements
from p2pdomino.table.effects import World
from p2pdomino.table.events import Notice
from p2pdomino.table.failover.election import Rank, Search, Sighting
from p2pdomino.table.guest.guest import Guest
from p2pdomino.table.host.host import Host
from p2pdomino.table.identity import Identity
from p2pdomino.wire.addresses import Address, ip_of
from p2pdomino.wire.messages import Role, Seek, Standing

# Nobody takes over before the others have had time to answer, and nobody is asked before that has had time.
_ELECTION_SECONDS, _ASKING_SECONDS = 0.5, 2
# How long a node with nobody to ask goes on after the grace time. A host may be waiting for people to rejoin.
_GUEST_PATIENCE, _HOST_PATIENCE = 10, 600
_LOBBY_PATIENCE = 4


class Recovery:
    def __init__(self, world: World, identity: Identity, guest: Guest) -> None:
        self._world, self._identity, self._guest = world, identity, guest
        self.search: Search | None = None
        self.route: Address | None = None
        """Where the host was last dialled."""
        self.resumed = False
        """The player ran `resume`, so the grace time is long over."""
        self.parted: set[bytes] = set()
        """Nodes whose record this one has turned down."""
        self._asked = False

    @property
    def rank(self) -> Rank:
        return self._guest.ledger.rank if self._guest.ledger else (0, 0, 0)

    def begin(self, since: float) -> None:
        assert self._identity.keepsake.table is not None
        self.search = Search(self._world, self._identity.keepsake.table, since)

    def end(self) -> None:
        if self.search is not None:
            self.search.end()
        self.search, self.resumed, self._asked = None, False, False

    def poll(self, host: Host | None) -> Search | None:
        """A host looks too, while it lacks a majority: the match may have gone on without it."""
        if host is not None:
            if not _lacks_majority(host):
                self.end()
            elif self.search is None:
                self.begin(self._world.now)
        if self.search is not None and self.search.is_due:
            urgent = self.role(host) != "live" or not self._searched(_ASKING_SECONDS)
            self.search.poll(self._addresses(host, self.search), urgent=urgent)
        return self.search

    def role(self, host: Host | None) -> Role:
        if host is not None:
            return "live" if self.lost_since(host) is None else "host"
        if self._guest.line is not None:
            return "guest"
        return "willing" if self._past_grace(None) and self._counts else "waiting"

    def standing(self, host: Host | None, seek: Seek) -> Standing | None:
        table, key, role = self._identity.keepsake.table, self._identity.key, self.role(host)
        if table is None:
            return None
        where = str(self.route) if role == "guest" else None
        proof = key.sign(statements.standing(table, seek.nonce, role, self.rank, where))
        return Standing(table, key.public, role, *self.rank, proof, where)

    def lost_since(self, host: Host | None) -> float | None:
        if host is not None:
            return host.sitting.attendance.cut_off_since if host.sitting else None
        return self.search.since if self.search else None

    def host_to_join(self, search: Search) -> Sighting | None:
        ledger = self._guest.ledger
        own = ledger.roster.host if ledger else None
        # A host that never heard this node's goodbye would count it, and so might go on beside one that did.
        hosts = search.hosts_to_join(self.rank, unless_live=None if self._counts else own)
        # Any seat can claim the table, so the host that the record names comes first, and has time to answer.
        others = hosts if own is None or self.has_looked else []
        best = max(others, key=lambda seen: seen.rank, default=None)
        return next((seen for seen in hosts if seen.standing.key == own), best)

    @property
    def has_looked(self) -> bool:
        """Whether the others have had time to say that the match went on without this node."""
        return self._searched(_ELECTION_SECONDS)

    def is_first(self) -> bool:
        ledger, key = self._guest.ledger, self._identity.key.public
        return bool(ledger and self.search and self.search.is_first(key, ledger.rank, ledger.roster))

    def should_take_over(self) -> bool:
        ledger = self._guest.ledger
        if ledger is None or self.search is None or self._guest.line is not None:
            return False
        if not (self.has_looked and self._past_grace(None)):
            return False
        willing = self.role(None) == "willing"
        return self.search.elects(self._identity.key.public, ledger.rank, ledger.roster, counts=willing)

    def may_carry_on(self, host: Host | None) -> bool:
        able = host is not None or (self._guest.seat is not None and self._guest.line is None)
        return able and self._searched(_ASKING_SECONDS) and self._past_grace(host, _ASKING_SECONDS)

    def ask_once(self, host: Host | None) -> None:
        if not self._asked and self.may_carry_on(host):
            self._asked = True
            self._world.tell(Notice("stranded", "Too many are missing: wait for them, or carry on here."))

    def is_hopeless(self) -> bool:
        """With no match to save, or no node of it anywhere, there is little to wait for."""
        nothing_to_find = self._guest.ledger is None or not (self.search and self.search.answered)
        return nothing_to_find and self._searched(_LOBBY_PATIENCE)

    def is_out_of_patience(self, host: Host | None) -> bool:
        return self._past_grace(host, _GUEST_PATIENCE if host is None else _HOST_PATIENCE)

    def has_seen_the_end(self) -> bool:
        """Only the host's last word is missing, and too many hold the last round for it to be replayed."""
        ledger = self._guest.ledger
        if ledger is None or not ledger.match.over:
            return False
        roster, last = ledger.roster, len(ledger.outcomes)
        signers = (
            seat.key
            for n, seat in enumerate(roster.seats)
            if ledger.signed.get(n) == last or n == self._guest.seat
        )
        return roster.may_go_on({roster.host, *filter(None, signers)})

    @property
    def _counts(self) -> bool:
        """Whether a host could count this node towards its majority."""
        ledger, seat = self._guest.ledger, self._guest.seat
        if ledger is None or seat is None or self._identity.keepsake.left:
            return False
        return self._identity.key.public in ledger.roster.nodes

    def _searched(self, seconds: float) -> bool:
        return self.search is not None and self._world.now - self.search.began >= seconds

    def _past_grace(self, host: Host | None, by: float = 0) -> bool:
        since, ledger = self.lost_since(host), self._guest.ledger
        if since is None or ledger is None:
            return False
        return self._world.now - since >= (0 if self.resumed else ledger.terms.grace_seconds) + by

    def _addresses(self, host: Host | None, search: Search) -> list[Address]:
        keepsake, ledger = self._identity.keepsake, self._guest.ledger
        here = host.room.keys if host else {self._identity.key.public}
        named = [seat.address for seat in ledger.roster.seats if seat.key not in here] if ledger else []
        named += [seen.standing.address for seen in search.sightings("guest")]
        origin = Address.parse(keepsake.origin) if keepsake.origin else None
        addresses = [self.route, origin, *(_reachable(text, origin) for text in named if text)]
        return [address for address in dict.fromkeys(addresses) if address]


def _lacks_majority(host: Host) -> bool:
    if host.sitting is None or host.sitting.ledger.over:
        return False
    roster = host.sitting.ledger.roster
    return bool(roster.nodes) and not roster.is_majority(host.sitting.attendance.present)


def _reachable(text: str, origin: Address | None) -> Address | None:
    """A peer's word for an address: never a name to look up, and its loopback is the first host's machine."""
    try:
        address = Address.parse(text)
    except BadInput:
        return None
    if ip_of(address.host) is None:
        return None
    if origin and address.is_loopback and not origin.is_loopback:
        return Address(origin.host, address.port)
    return address
