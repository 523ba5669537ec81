"""Bytes to text, for rules files. Kept apart so that the engine needs no library to play."""

# What Notepad and TextEdit save in. Among all that the library knows, a short file may pass for a rare one.
_ENCODINGS = [
    *("utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "gbk", "mac_roman"),
    *(f"cp{page}" for page in (*range(1250, 1259), 874, 932, 949, 950)),
]


def decoded(contents: bytes) -> str | None:
    """The text of a file, or None if it is not text."""
    from charset_normalizer import from_bytes  # only reading a file pays for loading it

    best = from_bytes(contents, cp_isolation=_ENCODINGS).best()
    return None if best is None else str(best)
