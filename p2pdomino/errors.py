"""What can go wrong that is not a bug. Each error's text is a whole English sentence."""

from collections.abc import Iterator
from contextlib import contextmanager

from p2pdomino.i18n import Phrase, Text, as_phrase


class WordedError(Exception):
    """Made from a phrase or a string. `str()` and `args` are English; `phrase` can be translated."""

    _phrase: Phrase | None = None

    def __init__(self, *args: object) -> None:
        if len(args) == 1 and isinstance(args[0], Phrase):
            self._phrase, args = args[0], (str(args[0]),)
        super().__init__(*args)

    @property
    def phrase(self) -> Phrase:
        return self._phrase or as_phrase(str(self))


class CodedError(WordedError):
    """Also has a `code`, for programs."""

    def __init__(self, code: str, message: Text) -> None:
        super().__init__(message)
        self.code = code

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.code, self.phrase)


class DominoError(WordedError):
    """The base of every error that p2pdomino raises on purpose."""


class BadInput(DominoError, ValueError):
    """A rule, file, address or argument cannot be used as given."""


class CheckFailed(DominoError):
    """An audit or a record's check found something that the rules do not allow."""


class NotAdmitted(CodedError, DominoError):
    """There was no way in: nobody answered, the host said no, or the port is busy."""


class SeatIsKept(NotAdmitted):
    """A seat has this player's name and another key. The host can be asked for it."""


class TableLost(DominoError):
    """The table closed or vanished before the match was over."""


@contextmanager
def ungrouped() -> Iterator[None]:
    """Around a nursery, so that a lone error comes out as it was raised."""
    try:
        yield
    except BaseExceptionGroup as group:
        lone: BaseException = group
        while isinstance(lone, BaseExceptionGroup) and len(lone.exceptions) == 1:
            lone = lone.exceptions[0]
        raise lone from lone.__cause__
