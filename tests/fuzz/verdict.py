"""What counts as a clear answer: one line, which a terminal can show without harm."""

import unicodedata

_HARMFUL = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
_LONGEST = 1000


def check_text(text):
    harmful = [c for c in text if c in _HARMFUL or unicodedata.category(c) in ("Cc", "Cs")]
    assert text and not harmful and len(text) <= _LONGEST, f"not a clear sentence: {text[:300]!a}"


def outcome(refusals, attempt, *args):
    try:
        attempt(*args)
    except refusals as refusal:
        check_text(str(refusal))
        return "refused"
    except Exception as error:
        error.add_note(f"The input was {ascii(args)[:600]}")
        raise
    return "accepted"
