"""The people whom this node serves by browser: who is let in, and their channels to the host.

Invariants:
- A visitor has a key and signs with it, but has no socket, heartbeat, record or audit.
- Whoever is inside is carried to each host that this node has, as soon as the node has caught up.
- The host is told the person's presence, never this node's.
"""

from p2pdomino.i18n import Phrase, phrase
from p2pdomino.node import events, inputs
from p2pdomino.node import phrases as say
from p2pdomino.node.context import NodeContext
from p2pdomino.node.effects import TellPage
from p2pdomino.node.guest.guest import Guest
from p2pdomino.node.guest.participant import Participant
from p2pdomino.node.guest.uplink import Uplink
from p2pdomino.node.identity import Identity, VisitorIdentity
from p2pdomino.node.record import statements
from p2pdomino.node.refusal import Refusal, reason, refusal_of
from p2pdomino.node.room.people import Visitor
from p2pdomino.node.room.presence import GONE, HERE, Sign
from p2pdomino.node.room.room import REMEMBERED
from p2pdomino.wire import commands, messages
from p2pdomino.wire.frames import Message
from p2pdomino.wire.text import same_name


class Proxy(Participant):
    def __init__(self, world: NodeContext, guest: Guest, visitor: Visitor) -> None:
        super().__init__(world, VisitorIdentity(world, visitor), guest.hearsay)
        self.visitor = visitor
        self.uplink: Uplink | None = None
        """The one that its channel is on."""
        self.is_in = False
        self.was_in = visitor.inside and visitor.wish != "play"

    @property
    def watches(self) -> bool:
        return self.visitor.wish == "watch" or not self.visitor.inside

    @property
    def waits(self) -> bool:
        return not self.watches and self.seat is None

    @property
    def needs_channel(self) -> bool:
        """A mere watcher whose page has gone is nobody to the table."""
        return self.visitor.inside and not (self.watches and self.visitor.presence is GONE)


class Visitors:
    def __init__(self, world: NodeContext, identity: Identity, guest: Guest) -> None:
        self._world, self._identity, self._guest, self._room = world, identity, guest, world.room
        self.door = events.Door()
        self.by_token: dict[str, Proxy] = {}
        for visitor in self._room.visitors.values():
            self._add(visitor)

    @property
    def shown(self) -> list[Proxy]:
        return [self.by_token[token] for token in self._world.pages]

    def enter(self, wish: inputs.Enter) -> None:
        """Somebody who was here before keeps their key, and so any seat that it still has."""
        proxy = self.by_token.get(wish.token)
        if proxy is None:
            self._make_room()
            proxy = self._add(Visitor(name="", token=wish.token, secret=self._world.random(32), inside=False))
        if not (visitor := proxy.visitor).inside:
            named = wish.wish != "watch" and any(same_name(wish.name, name) for name in self.door.claimable)
            visitor.name, visitor.shared, visitor.inside = wish.name, wish.shared, True
            visitor.wish = "wait" if named else wish.wish
            visitor.claims = visitor.wish == "wait"
            self._guest.find_seat(proxy)
        self.take(inputs.FromPage(wish.token, Sign.SEEN), None)

    def take(self, happened: inputs.FromPage, uplink: Uplink | None) -> None:
        """`uplink` is None while this node has no host, or has not caught up."""
        if (proxy := self.by_token.get(happened.token)) is None or not proxy.visitor.inside:
            self._world.do(TellPage(happened.token, events.Dismissed("unknown")))
            return
        uplink = uplink if proxy.is_in and proxy.uplink is uplink else None
        match happened.what:
            case Sign() as sign:
                self._note(proxy, sign)
            case _ if proxy.visitor.shared:
                pass
            case commands.Leave():
                self._dismiss(proxy)
            case commands.AskForSeat() if proxy.watches:
                # Carried anew, so that a seat which this key still has is simply taken back.
                proxy.visitor.wish, proxy.visitor.claims = "wait", True
                proxy.uplink, proxy.is_in = None, False
                self._guest.find_seat(proxy)
            case command:
                try:
                    proxy.obey(command, uplink)
                except Refusal as refusal:
                    proxy.refused(refusal)

    def hear(self, channel: int, message: Message | Refusal | None) -> None:
        proxy = next((each for each in self.by_token.values() if each.channel == channel), None)
        if proxy is None:
            return
        match message:
            case messages.Welcome():
                self._welcomed(proxy, message)
            case messages.Hand():
                proxy.given(message)
            case messages.Refused() | Refusal() if proxy.is_in:
                proxy.refused(message)
            case messages.Refused() | Refusal():
                refusal, proxy.uplink = refusal_of(message), None
                self._dismiss(proxy, refusal.code, refusal.phrase)
            case messages.Granted(key):
                self._hand_key(proxy, key)
            case messages.Closed("too_slow" | "too_fast"):
                proxy.uplink, proxy.is_in = None, False
            case messages.Closed("removed" | "replaced" as code):
                proxy.uplink = None
                self._dismiss(proxy, code, reason(message))

    def advance(self, uplink: Uplink) -> None:
        guest = self._guest
        if not (self.by_token and guest.is_caught_up(uplink) and (guest.ledger or guest.lobby)):
            return
        for proxy in self.by_token.values():
            if not proxy.needs_channel:
                self._hang_up(proxy)
            elif uplink.welcome.edition < 3:
                self._dismiss(
                    proxy,
                    "update",
                    phrase("The host's p2pdomino needs an update before phones can join from here."),
                )
            elif proxy.uplink is not uplink and self._was_replaced(proxy):
                self._dismiss(proxy, "replaced", say.REPLACED)
            elif proxy.uplink is not uplink:
                self._carry(proxy, uplink)
            elif proxy.is_in:
                if proxy.seat is not None:
                    proxy.visitor.name, proxy.visitor.claims = guest.names[proxy.seat], False
                proxy.advance(uplink)

    def show_door(self, door: events.Door) -> None:
        if door != self.door:
            self.door = door
            self._world.do(TellPage(events.AT_THE_DOOR, self.door))

    def _add(self, visitor: Visitor) -> Proxy:
        self._room.visitors[visitor.token] = visitor
        self.by_token[visitor.token] = proxy = Proxy(self._world, self._guest, visitor)
        self._guest.participants.append(proxy)
        self._guest.find_seat(proxy)
        return proxy

    def _forget(self, proxy: Proxy) -> None:
        self._hang_up(proxy)
        self._guest.participants.remove(proxy)
        self._room.orders.pop(proxy.key, None)
        self._world.pages.pop(token := proxy.visitor.token, None)
        del self.by_token[token], self._room.visitors[token]

    def _make_room(self) -> None:
        keys = self._guest.keys
        idle = [each for each in self.by_token.values() if each.key not in keys and not each.needs_channel]
        for proxy in idle[:-REMEMBERED]:
            self._forget(proxy)

    def _note(self, proxy: Proxy, sign: Sign) -> None:
        visitor, before = proxy.visitor, proxy.visitor.presence
        visitor.note(sign)
        if sign is not Sign.LOST and proxy.was_in:
            self._world.pages[visitor.token], proxy.shown = None, None
        if visitor.presence is not before:
            self._tell_presence(proxy)

    def _tell_presence(self, proxy: Proxy) -> None:
        presence = proxy.visitor.presence
        self._send(proxy, messages.Idle(presence is not HERE, gone=presence is GONE))

    def _send(self, proxy: Proxy, message: Message) -> None:
        if proxy.uplink is not None and proxy.uplink.is_open:
            proxy.uplink.send(message, proxy.channel)

    def _was_replaced(self, proxy: Proxy) -> bool:
        """While this program was away, its visitor claimed their seat through another."""
        visitor = proxy.visitor
        had_seat = visitor.wish == "wait" and not visitor.claims
        return had_seat and proxy.seat is None and visitor.name in self._guest.names

    def _carry(self, proxy: Proxy, uplink: Uplink) -> None:
        visitor, guest, own = proxy.visitor, self._guest, self._identity
        proxy.uplink, proxy.is_in, proxy.channel = uplink, False, self._world.number()
        named = {
            key for name, key in zip(guest.names, guest.keys, strict=True) if same_name(visitor.name, name)
        }
        carry = messages.Carry(
            proxy.channel,
            proxy.key,
            proxy.identity.key.sign(statements.carriage(own.table, own.key.public)),
            visitor.name,
            watch=visitor.wish == "watch",
            wait=visitor.wish == "wait",
            claim=visitor.claims,
            holds=any(each.key in named for each in self.by_token.values()),
            idle=visitor.presence is not HERE,
            gone=visitor.presence is GONE,
        )
        uplink.send(carry)

    def _welcomed(self, proxy: Proxy, welcome: messages.Welcome) -> None:
        visitor = proxy.visitor
        proxy.is_in = proxy.was_in = True
        proxy.reconnected()
        visitor.claims &= welcome.seat is None
        if visitor.wish == "play":
            # Once in, they are not turned away because a match began while this node was out of reach.
            visitor.wish = "wait"
        if visitor.presence is not GONE:
            self._world.pages[visitor.token] = None

    def _hand_key(self, claimant: Proxy, key: bytes) -> None:
        """The seat's key is here, so the page gets that key, and the old token stops working."""
        seated = next((each for each in self.by_token.values() if each.key == key), claimant)
        seat = self._guest.keys.index(key) if key in self._guest.keys else None
        name = "" if seat is None else self._guest.names[seat]
        # A host must not get a hand by naming any key that is kept here.
        if seated is claimant or not (claimant.visitor.claims and same_name(claimant.visitor.name, name)):
            claimant.uplink, claimant.is_in = None, False
            return
        visitor, token = seated.visitor, claimant.visitor.token
        self._forget(claimant)
        self._world.pages.pop(visitor.token, None)
        self._world.do(TellPage(visitor.token, events.Dismissed("replaced", say.REPLACED)))
        self._world.announce(events.Notice("seated", say.HAS_SEAT_BACK.format(name=name), seat, name))
        del self.by_token[visitor.token], self._room.visitors[visitor.token]
        self.by_token[token], self._room.visitors[token], self._world.pages[token] = seated, visitor, None
        visitor.token, visitor.presence = token, claimant.visitor.presence
        visitor.inside, visitor.wish, visitor.claims = True, "wait", False
        seated.uplink, seated.is_in, seated.was_in, seated.shown = None, False, True, None
        self._guest.find_seat(seated)
        seated.identity.tell(events.Notice("seated", say.SEAT_IS_YOURS))

    def _dismiss(self, proxy: Proxy, code: str = "", why: Phrase | None = None) -> None:
        self._hang_up(proxy)
        proxy.visitor.inside = proxy.was_in = False
        self._guest.find_seat(proxy)
        self._world.pages.pop(proxy.visitor.token, None)
        self._world.do(TellPage(proxy.visitor.token, events.Dismissed(code, why)))

    def _hang_up(self, proxy: Proxy) -> None:
        self._send(proxy, commands.Leave())
        proxy.uplink, proxy.channel, proxy.is_in = None, None, False
