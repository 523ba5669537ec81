import pytest
from nacl import bindings
from nacl.exceptions import CryptoError

from p2pdomino.fair import curve
from p2pdomino.rules import Rules, Tile

P = 2**255 - 19
ORDER = 2**252 + 27742317777372353535851937790883648493
POINT = curve.point_of(Tile(6, 6))
ORDER_EIGHT = bytes.fromhex("26e8958fc2b227b045c3f489f2ef98f0d5dfac05d3c63339b13802886d53fc05")


def little(number):
    return number.to_bytes(32, "little")


def invalid_points():
    """Off the curve, spelled with too large a number, of small order, and a good point plus each of those."""
    yield from (little(2), little(P + 1), little(1))
    small = ORDER_EIGHT
    for _ in range(7):
        yield small
        yield bindings.crypto_core_ed25519_add(POINT, small)
        small = bindings.crypto_core_ed25519_add(small, ORDER_EIGHT)
    assert small == little(1)


@pytest.mark.parametrize("point", list(invalid_points()), ids=lambda point: point.hex()[:8])
def test_a_point_outside_the_prime_order_group_is_never_multiplied(point):
    assert not curve.is_point(point)
    with pytest.raises(CryptoError):
        curve.multiply(curve.scalar("any"), point)


def test_locks_come_off_in_any_order():
    a, b = curve.scalar("a"), curve.scalar("b")
    locked = curve.multiply(b, curve.multiply(a, POINT))
    assert curve.multiply(curve.invert(a), locked) == curve.multiply(b, POINT) != POINT
    assert curve.multiply(curve.invert(curve.product([a, b])), locked) == POINT


def test_every_tile_has_a_valid_point_of_its_own():
    tiles = {*Rules.named("mexican-train").tiles, *Rules.named("spinner").tiles}
    points = set(map(curve.point_of, tiles))
    assert len(points) == len(tiles)
    assert all(map(curve.is_point, points))


def test_no_tiles_point_is_the_sum_of_two_others():
    # Sums survive a mix, so points such as G, 2G, 3G would give its order away.
    points = [curve.point_of(tile) for tile in Rules.named("classic").tiles]
    sums = [bindings.crypto_core_ed25519_add(a, b) for n, a in enumerate(points) for b in points[n:]]
    assert len({*sums, *points}) == len(sums) + len(points)


@pytest.mark.parametrize(("number", "valid"), [(0, False), (1, True), (ORDER - 1, True), (ORDER, False)])
def test_a_key_is_a_number_from_one_to_below_the_groups_order(number, valid):
    assert curve.is_scalar(little(number)) is valid
