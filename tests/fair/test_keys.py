import hashlib

import pytest

from p2pdomino.fair.keys import NONCE_BYTES, Key, is_key, password_key, signed_by

ANN, BOB, CY = (Key(bytes([n]) * 32) for n in range(3))
STATEMENT = bytes(range(32))


def test_a_signature_holds_for_one_key_and_one_statement():
    signature = ANN.sign(STATEMENT)
    assert signed_by(ANN.public, STATEMENT, signature)
    assert not signed_by(BOB.public, STATEMENT, signature)
    assert not signed_by(ANN.public, STATEMENT[::-1], signature)
    assert not signed_by(ANN.public, STATEMENT, None)


def test_a_signature_cannot_borrow_bytes_from_its_statement():
    signature = ANN.sign(STATEMENT)
    assert not signed_by(ANN.public, signature[60:] + STATEMENT, signature[:60])


@pytest.mark.parametrize("public", [bytes(32), b"\x01" + bytes(31), b"\xff" * 32])
def test_a_key_that_anybody_could_sign_for_is_no_key(public):
    assert not is_key(public)


def test_a_box_opens_only_for_its_reader_and_only_as_its_writers():
    box = ANN.box(BOB.public, b"tiles", bytes(NONCE_BYTES))
    assert BOB.unbox(ANN.public, box) == b"tiles"
    assert CY.unbox(ANN.public, box) is None
    assert BOB.unbox(CY.public, box) is None
    assert all(BOB.unbox(ANN.public, box[:length]) is None for length in range(len(box)))


def test_a_seed_is_new_for_each_deal_party_and_secret_and_the_same_after_a_restart():
    seeds = [key.seed(ctx, who) for key in (ANN, BOB) for ctx in (bytes(32), STATEMENT) for who in (0, 255)]
    assert len(set(seeds)) == 8
    assert Key(bytes(32)).seed(bytes(32), 0) == seeds[0]


def test_a_password_is_stretched_with_scrypt_however_its_accents_were_typed():
    expected = hashlib.scrypt("caf\u00e9".encode(), salt=bytes(16), n=2**14, r=8, p=1, dklen=32)
    assert password_key("cafe\u0301", bytes(16)) == expected
