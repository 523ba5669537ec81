"""The arithmetic of protocol.md, following its words. Nothing here may come from p2pdomino."""

import hashlib
import itertools
import math

from nacl import bindings
from nacl.signing import SigningKey

L = 2**252 + 27742317777372353535851937790883648493
DOUBLE_SIX = [f"{larger}-{smaller}" for larger in range(7) for smaller in range(larger + 1)]


def lp(x):
    data = x.encode() if isinstance(x, str) else x.to_bytes(8, "big") if isinstance(x, int) else x
    return len(data).to_bytes(4, "big") + data


def H(label, *parts):
    return hashlib.sha256(b"".join(map(lp, ["p2pdomino/1/" + label, *parts]))).digest()


def perm(seed, label, size):
    blocks = (H("stream", seed, label, block) for block in itertools.count())
    words = (int.from_bytes(block[at : at + 4], "big") for block in blocks for at in range(0, 32, 4))
    a = list(range(size))
    for i in reversed(range(1, size)):
        w = next(word for word in words if word < 2**32 - 2**32 % (i + 1))
        a[i], a[w % (i + 1)] = a[w % (i + 1)], a[i]
    return a


def shuffled(items, permutation):
    return [items[i] for i in permutation]


def lot(master, players):
    """The tiles taken in each attempt, and the seat that is left."""
    seats, attempts = list(range(players)), []
    while len(seats) > 1:
        taken = shuffled(DOUBLE_SIX, perm(master, f"lot {len(attempts) + 1}", 28))[: len(seats)]
        weights = [sum(map(int, tile.split("-"))) for tile in taken]
        seats = [seat for seat, weight in zip(seats, weights, strict=True) if weight == max(weights)]
        attempts.append(taken)
    return attempts, seats[0]


def sign(private, statement):
    return SigningKey(private).sign(statement).signature


def public(private):
    return bytes(SigningKey(private).verify_key)


def box_keys(other, private):
    return (
        bindings.crypto_sign_ed25519_pk_to_curve25519(other),
        bindings.crypto_sign_ed25519_sk_to_curve25519(private + public(private)),
    )


def scalar(*parts):
    return int.from_bytes(H("scalar", *parts, 0) + H("scalar", *parts, 1), "little") % L


def scalar_bytes(number):
    return number.to_bytes(32, "little")


def times(number, point):
    return bindings.crypto_scalarmult_ed25519_noclamp(scalar_bytes(number % L), point)


def tile_point(text):
    p, a = 2**255 - 19, 486662
    top, r = divmod(int.from_bytes(H("tile", text), "little"), 2**255)
    u = -a * pow(1 + 2 * r * r, -1, p) % p
    if pow(u**3 + a * u * u + u, (p - 1) // 2, p) == p - 1:
        u = -u - a
    y = (u - 1) * pow(u + 1, -1, p) % p
    point = (y + top * 2**255).to_bytes(32, "little")
    for _ in range(3):
        point = bindings.crypto_core_ed25519_add(point, point)
    return point


class SealedDeal:
    """Every step of a sealed deal, from the parties' seeds, which are given in the order of `parties`."""

    def __init__(self, ctx, seeds, tiles):
        size = len(tiles)
        self.s = {who: scalar(seed, "mix") for who, seed in seeds.items()}
        self.k = {who: [scalar(seed, "lock", j) for j in range(size)] for who, seed in seeds.items()}
        self.cut = {who: H("cut", seed) for who, seed in seeds.items()}
        self.commit = {
            who: H("commit", ctx, who, seed) + H("cut commit", ctx, who, self.cut[who])
            for who, seed in seeds.items()
        }
        self.mix, self.lock, order = {}, {}, tiles
        deck = [tile_point(tile) for tile in tiles]
        for who, seed in seeds.items():
            deck = [times(self.s[who], point) for point in shuffled(deck, perm(seed, "mix", size))]
            order = shuffled(order, perm(seed, "mix", size))
            self.mix[who] = b"".join(deck)
        for who in seeds:
            deck = [times(self.k[who][j] * pow(self.s[who], -1, L), point) for j, point in enumerate(deck)]
            self.lock[who] = b"".join(deck)
        self.deck = deck
        self.master = H("master", ctx, *self.cut.values())
        self.slot = perm(self.master, "deal", size)
        self.order = shuffled(order, self.slot)

    def key(self, who, place):
        return scalar_bytes(self.k[who][self.slot[place]])

    def point_in(self, place):
        locks = math.prod(k[self.slot[place]] for k in self.k.values())
        return times(pow(locks, -1, L), self.deck[self.slot[place]])
