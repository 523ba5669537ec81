"""Bytes to text, for the files that people write. Kept apart so that the engine needs no library to play."""

# Of readings that are equally good, the first is taken.
_ENCODINGS = ["utf_8", "utf_32", "utf_16", "utf_16_le", "utf_16_be", "cp1252", "latin_1"]


def decoded(contents: bytes) -> str | None:
    """The text of a file of settings, or None if it is not text."""
    from charset_normalizer import from_bytes  # only reading a file pays for loading it

    # The library's own pick goes by how natural a text looks, which a few short lines cannot show. Settings
    # are written in ASCII, so the right reading is the one with the most of that.
    readings = from_bytes(contents, cp_isolation=_ENCODINGS, threshold=1e9, preemptive_behaviour=False)
    texts = [str(each) for each in sorted(readings, key=lambda each: _ENCODINGS.index(each.encoding))]
    return max((text for text in texts if "\0" not in text), key=_ascii_length, default=None)


def _ascii_length(text: str) -> int:
    return len(text.encode("ascii", "ignore"))
