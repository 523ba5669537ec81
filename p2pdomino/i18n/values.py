"""Values as they stand in a sentence."""

import errno
from collections.abc import Iterable
from numbers import Integral

from p2pdomino.i18n import Phrase, Text, one_of, phrase, received

_LONGEST_QUOTE = 24

_CAUSES = {
    errno.ENOENT: phrase("no such file or folder"),
    errno.EACCES: phrase("permission denied"),
    errno.EPERM: phrase("permission denied"),
    errno.EISDIR: phrase("it is a folder"),
    errno.ENOTDIR: phrase("part of the path is not a folder"),
    errno.EEXIST: phrase("a file of that name is in the way"),
    errno.ENAMETOOLONG: phrase("the name is too long"),
    errno.EINVAL: phrase("invalid name or argument"),  # as Windows calls a name with ? or * in it
    errno.ENOSPC: phrase("the disk is full"),
    errno.EROFS: phrase("the disk is read-only"),
}


def quoted(value: object) -> Text:
    """Something that a user or a peer gave us, made short and unable to drive a terminal."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, Integral):
        return str(int(value)) if abs(int(value)) < 10**12 else phrase("so large a number")
    if isinstance(value, float):
        return repr(value)
    if value is None:
        return phrase("nothing", context="a value")
    if not isinstance(value, str):
        return phrase("a value of type {kind}", kind=type(value).__name__)
    return f"'{inert(value[:_LONGEST_QUOTE])}{'...' if len(value) > _LONGEST_QUOTE else ''}'"


def inert(text: str) -> str:
    return "".join(letter if letter.isprintable() else "?" for letter in text)


def span(numbers: Iterable[int]) -> Phrase:
    """'4', '2 or 3' or '2 to 7', for numbers that follow one another."""
    run = tuple(numbers)
    return phrase("{first} to {last}", first=run[0], last=run[-1]) if len(run) > 2 else one_of(run)


def cause(error: OSError) -> Phrase:
    """The system's own words, which are English; in other languages, ours for the usual causes."""
    return received(error.strerror or str(error), _CAUSES.get(error.errno or 0))


def written_sum(figures: Iterable[int]) -> str:
    return " + ".join(map(str, figures)).replace("+ -", "- ")
