"""All the nodes of a simulation repeat the same curve work, so each result is worked out only once."""

from contextlib import contextmanager
from functools import cache
from unittest.mock import patch

from nacl import bindings

from p2pdomino.fair import curve


@contextmanager
def curve_work_recalled():
    sign, verify, genuine = bindings.crypto_sign, bindings.crypto_sign_open, set()

    def signing(message, secret_key):
        signed = sign(message, secret_key)
        genuine.add((signed, secret_key[32:]))
        return signed

    @cache
    def verifying(signed, public):
        return signed[64:] if (signed, public) in genuine else verify(signed, public)

    is_point = cache(bindings.crypto_core_ed25519_is_valid_point)
    with (
        patch.multiple(
            bindings,
            crypto_sign=signing,
            crypto_sign_open=verifying,
            crypto_core_ed25519_is_valid_point=is_point,
        ),
        patch.multiple(
            curve,
            is_point=is_point,
            multiply=cache(curve.multiply),
            invert=cache(curve.invert),
            scalar=cache(curve.scalar),
        ),
    ):
        yield
