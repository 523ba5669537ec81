"""Bytes to text, for rules files. Kept apart so that the engine needs no library to play."""

# Settings are ASCII, so any other code page only garbles a comment. Latin-1 takes every byte.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "latin_1"]


def decoded(contents: bytes) -> str:
    """By the byte-order mark if there is one, and otherwise in the first of `_ENCODINGS` that is valid."""
    from charset_normalizer import from_bytes  # only reading a file pays for loading it

    # With no sample, it does not judge how natural a reading looks, which a few short lines cannot show.
    valid = from_bytes(contents, cp_isolation=_ENCODINGS, steps=1, chunk_size=0, preemptive_behaviour=False)
    return str(valid.best())
