"""A link as a QR code."""

from functools import lru_cache

import segno


@lru_cache(maxsize=16)
def modules(url: str) -> tuple[str, ...]:
    """Rows of "1" for dark and "0" for light, with the quiet zone."""
    code = segno.make_qr(url, error="l")
    return tuple("".join(map(str, row)) for row in code.matrix_iter(border=4))
