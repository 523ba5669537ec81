"""The sealed deal: commutative locking, with a commitment to every key.

Each party mixes the deck, then puts its own lock on every slot. A slot opens only with all of its keys:
everybody but the owner publishes theirs when the slot is given out, and the owner when the tile is laid.

Invariants:
- Nothing asks for a key. `_unlock` follows from this node's own engine giving a place to somebody else.
- All that a party sends is a function of its seed and the `StepRequest`, so the audit can repeat it.
- No unchecked point is multiplied by a secret: a deck is checked by the party that it is handed to, and the
  last one by everybody. The other nodes check a deck only in `inspect`, when a round goes wrong.
"""

from collections.abc import Collection, Iterable, Sequence

from nacl.exceptions import CryptoError

from p2pdomino.fair import curve
from p2pdomino.fair.deal import HOST, Deal, Foul, Party, Spoiled, StepRequest, commitment
from p2pdomino.fair.hashing import digest, permutation
from p2pdomino.i18n import phrase
from p2pdomino.rules import Opener, Plan, Tile

_FALSE_ANSWERS = {
    "commit": phrase("{who} committed to a cut that their seed does not give"),
    "mix": phrase("{who} did not mix the tiles as they had committed to"),
    "lock": phrase("{who} did not lock the tiles as they had committed to"),
    "unlock": phrase("{who} gave a false key"),
    "call": phrase("{who} lied about holding the opening tile"),
}


class Sealed(Deal):
    """The public state of a sealed deal."""

    is_heavy = may_be_spoiled = True

    def __init__(self, ctx: bytes, plan: Plan, parties: tuple[int, ...]) -> None:
        super().__init__(ctx, plan, parties)
        self._tile_at = {curve.point_of(tile): tile for tile in plan.tiles}
        self._deck = b"".join(self._tile_at)
        self._passes = iter([(step, who) for step in ("mix", "lock") for who in parties])
        self._unchecked: list[tuple[int, bytes]] = []
        self._calls = iter(plan.calls)
        self._cuts: dict[int, bytes] = {}
        self._keys: dict[int, list[bytes]] = {}
        self._answers: list[tuple[StepRequest, int, bytes]] = []
        self._opener: Opener | None = None
        self._starter = 0
        self.slots: list[int] = []
        """By place, its slot in the locked deck."""

    @classmethod
    def parties_for(cls, playing: tuple[int, ...], players: int) -> tuple[int, ...]:
        """The host takes part only to play for others."""
        return playing if len(playing) == players else (*playing, HOST)

    @property
    def needed(self) -> Collection[int]:
        return self.parties

    @property
    def outlives_its_host(self) -> bool:
        return HOST not in self.parties

    def master(self, host_seed: bytes = b"") -> bytes:
        return digest("master", self.ctx, *(self._cuts[who] for who in self.parties))

    def holder(self, seat: int) -> int:
        return seat if seat in self.parties else HOST

    def party(self, who: int, seed: bytes) -> Party:
        return _Locker(self, who, seed)

    def announcement(self) -> tuple[int, Opener | None]:
        return self._starter, self._opener

    def vet(self, who: int, data: bytes) -> None:
        """Nothing is refused: a bad step is signed, so in the record it is evidence against its sender."""

    def inspect(self) -> None:
        unchecked, self._unchecked = self._unchecked, []
        for who, deck in unchecked:
            if not all(map(curve.is_point, curve.split(deck))):
                raise Foul(who, phrase("{who} put an invalid point in the deck"))

    def give(self, seat: int) -> None:
        super().give(seat)
        self._unlock(self.places[seat][-1:])

    def foreign(self, who: int, places: Sequence[int]) -> list[int]:
        """Those of `places` whose keys this party publishes."""
        held = {p for seat, given in enumerate(self.places) if self.holder(seat) == who for p in given}
        return [place for place in places if place not in held]

    def tile_in(self, place: int, last_key: bytes) -> Tile | None:
        start = self.slots[place] * curve.SIZE
        lock = curve.product([last_key, *self._keys.get(place, ())])
        return self._tile_at.get(curve.multiply(curve.invert(lock), self._deck[start : start + curve.SIZE]))

    def proven_place(self, seat: int, tile: Tile, unlock: bytes) -> int:
        if len(unlock) == 1 + curve.SIZE:
            place, key = unlock[0], unlock[1:]
            if place in self.places[seat] and curve.is_scalar(key) and self.tile_in(place, key) is tile:
                return place
        raise Foul(self.holder(seat), phrase("{who} laid {tile} with a key that does not open it"), tile=tile)

    def audit(self) -> tuple[list[Tile], int]:
        lockers = {who: _Locker(self, who, self.seeds[who]) for who in self.parties}
        # In order, so that whoever is named was handed honest input.
        for ask, who, data in self._answers:
            if ask.step in _FALSE_ANSWERS and lockers[who].answer(ask) != data:
                raise Foul(who, _FALSE_ANSWERS[ask.step])
        deck = list(self.plan.tiles)
        for who in self.parties:
            deck = [deck[i] for i in lockers[who].mix_order()]
        return [deck[slot] for slot in self.slots], self._starter

    def _keep(self, who: int, data: bytes) -> None:
        match self.ask.step:
            case "commit":
                self._vet_commitment(who, data, 64)
                self.commitments[who] = data
            case "mix" | "lock":
                self._take_deck(who, data)
            case "cut":
                if digest("cut commit", self.ctx, who, data) != self.commitments[who][32:]:
                    raise Foul(who, phrase("{who} changed their cut after committing to it"))
                self._cuts[who] = data
            case "unlock":
                self._take_keys(who, data)
            case "call":
                self._take_claim(who, data)
            case _:
                self._vet_seed(who, data)
                self.seeds[who] = data
        self._answers.append((self.ask, who, data))

    def _take_deck(self, who: int, deck: bytes) -> None:
        if len(deck) != len(self._deck):
            charge = phrase("{who} passed on {given} tiles instead of {wanted}")
            raise Foul(who, charge, given=f"{len(deck) / curve.SIZE:g}", wanted=len(self.plan.tiles))
        points = curve.split(deck)
        if len(set(points)) != len(points):
            raise Foul(who, phrase("{who} put the same tile in the deck twice"))
        self._unchecked.append((who, deck))
        if (self.ask.step, who) == ("lock", self.parties[-1]) and not all(map(curve.is_point, points)):
            self.inspect()
        self._deck = deck

    def _take_keys(self, who: int, data: bytes) -> None:
        places, keys = self.foreign(who, self.ask.places), curve.split(data)
        if len(data) != len(places) * curve.SIZE:
            charge = phrase("{who} gave {given} keys instead of {wanted}")
            raise Foul(who, charge, given=f"{len(data) / curve.SIZE:g}", wanted=len(places))
        if not all(map(curve.is_scalar, keys)):
            raise Foul(who, phrase("{who} gave a key that is no key"))
        for place, key in zip(places, keys, strict=True):
            self._keys.setdefault(place, []).append(key)

    def _take_claim(self, who: int, data: bytes) -> None:
        if not data:
            return
        if len(data) > 1 or data[0] >= self.plan.players or self.holder(data[0]) != who:
            raise Foul(who, phrase("{who} claimed the opening tile for a seat that is not theirs"))
        if self._opener is not None:
            # Two claims on one tile: only the seeds can tell whose is false.
            self.stopped_by = who
        assert self.ask.called is not None
        self._opener = Opener(data[0], self.ask.called)

    def _answered(self) -> None:
        match self.ask.step:
            case "commit" | "mix" | "lock":
                if next_pass := next(self._passes, None):
                    step, who = next_pass
                    self._ask(StepRequest(step, deck=self._deck), [who])
                else:
                    self._ask(StepRequest("cut"), self.parties)
            case "cut":
                master = self.master()
                self.slots = permutation(master, "deal", len(self.plan.tiles))
                self._starter = self.lot(master)
                self._unlock(range(self.plan.players * self.plan.hand_size))
            case "call" if self.stopped_by is not None:
                self.open()
            case "unlock" | "call":
                if self._opener is None and (called := next(self._calls, None)):
                    self._ask(StepRequest("call", called=called), self.parties)
                elif self._opener is None and self.ask.step == "call" and self._all_dealt():
                    # Somebody holds the tile that nobody claims.
                    self.open()

    def _all_dealt(self) -> bool:
        return sum(self.hand_sizes) == len(self.plan.tiles)

    def _unlock(self, places: Sequence[int]) -> None:
        owing = (who for who in self.parties if self.foreign(who, places))
        self._ask(StepRequest("unlock", places=places), owing)


class _Locker(Party):
    """One party's secret mix and lock keys, all derived from its seed."""

    def __init__(self, deal: Sealed, who: int, seed: bytes) -> None:
        self._deal = deal
        self._who = who
        self._seed = seed
        self._tiles: dict[int, Tile] = {}

    def answer(self, ask: StepRequest) -> bytes:
        deal, seed = self._deal, self._seed
        cut = digest("cut", seed)
        match ask.step:
            case "commit":
                return commitment(deal.ctx, self._who, seed) + digest("cut commit", deal.ctx, self._who, cut)
            case "mix":
                points, mix = curve.split(ask.deck), curve.scalar(seed, "mix")
                return _passed_on((mix, points[i]) for i in self.mix_order())
            case "lock":
                unmix, slots = curve.invert(curve.scalar(seed, "mix")), enumerate(curve.split(ask.deck))
                return _passed_on((curve.product([self._lock(slot), unmix]), point) for slot, point in slots)
            case "cut":
                return cut
            case "unlock":
                return b"".join(self._lock(deal.slots[p]) for p in deal.foreign(self._who, ask.places))
            case "call":
                held = (seat for seat in range(deal.plan.players) if deal.holder(seat) == self._who)
                size = deal.plan.hand_size
                return bytes(seat for seat in held if ask.called in self._open(deal.places[seat][:size]))
            case _:
                return seed

    def mix_order(self) -> list[int]:
        return permutation(self._seed, "mix", len(self._deal.plan.tiles))

    def tiles(self, seat: int) -> list[Tile]:
        return self._open(self._deal.places[seat])

    def announcement(self) -> tuple[int, Opener | None]:
        return self._deal.announcement()

    def unlock(self, seat: int, tile: Tile) -> bytes:
        place = self._deal.places[seat][self.tiles(seat).index(tile)]
        return bytes([place]) + self._lock(self._deal.slots[place])

    def _lock(self, slot: int) -> bytes:
        return curve.scalar(self._seed, "lock", slot)

    def _open(self, places: Sequence[int]) -> list[Tile]:
        for place in places:
            if place not in self._tiles:
                tile = self._deal.tile_in(place, self._lock(self._deal.slots[place]))
                if tile is None or tile in self._tiles.values():
                    raise Spoiled
                self._tiles[place] = tile
        return [self._tiles[place] for place in places]


def _passed_on(pairs: Iterable[tuple[bytes, bytes]]) -> bytes:
    try:
        return b"".join(curve.multiply(scalar, point) for scalar, point in pairs)
    except CryptoError:
        raise Spoiled from None
