import hashlib
import itertools
from collections import Counter

from p2pdomino.fair import hashing
from p2pdomino.fair.hashing import digest, permutation

ZERO = bytes(32)


def test_the_hash_gives_its_test_vector():
    assert (
        digest("commit", ZERO, 1).hex() == "208b79b3182d35cb6590b131f337cd5c04c585e92e3da68e35c2edb6e24cd0e2"
    )


def test_the_shuffle_gives_its_test_vector():
    vector = "6 19 14 8 26 9 22 23 10 18 12 27 0 20 7 2 21 25 3 16 17 15 4 13 1 5 11 24"
    assert permutation(ZERO, "deal", 28) == [int(number) for number in vector.split()]


def test_text_is_hashed_as_utf8_and_a_number_as_eight_bytes():
    spelled = b"\0\0\0\x0dp2pdomino/1/x" + b"\0\0\0\x02\xc3\xa9" + b"\0\0\0\x08\0\0\0\0\0\0\x01\x02"
    assert digest("x", "é", 258) == hashlib.sha256(spelled).digest()


def test_moving_a_boundary_between_parts_changes_the_hash():
    ways = [("x", "ab", "c"), ("x", "a", "bc"), ("x", "abc"), ("x", "abc", ""), ("xa", "bc")]
    assert len({digest(*way) for way in ways}) == len(ways)


def test_a_word_that_would_favour_small_numbers_is_skipped(monkeypatch):
    # 2**32 - 1 is a multiple of 3, so taking it would swap with place 0.
    monkeypatch.setattr(hashing, "_words", lambda seed, label: iter([2**32 - 1, 2, 1]))
    assert permutation(ZERO, "deal", 3) == [0, 1, 2]


def test_every_order_is_about_as_likely_as_any_other():
    counts = Counter(tuple(permutation(n.to_bytes(32), "deal", 4)) for n in range(12000))
    assert counts.keys() == set(itertools.permutations(range(4)))
    # Chi-squared with 23 degrees of freedom is over 49.7 once in a thousand.
    assert sum((count - 500) ** 2 / 500 for count in counts.values()) < 49.7
