"""A link as a QR code."""

from functools import lru_cache


@lru_cache(maxsize=16)
def modules(url: str) -> tuple[str, ...]:
    """Rows of "1" for dark and "0" for light, with the quiet zone."""
    import segno  # only a table that serves browsers pays for loading it

    code = segno.make_qr(url, error="l")
    return tuple("".join(map(str, row)) for row in code.matrix_iter(border=4))


def in_half_blocks(url: str) -> list[str]:
    """For dark text on a light ground: two rows to a line."""
    rows = (*modules(url), "0" * len(modules(url)))
    pairs = zip(rows[::2], rows[1::2], strict=False)
    return ["".join(" ▄▀█"[int(a + b, 2)] for a, b in zip(*pair, strict=True)) for pair in pairs]
