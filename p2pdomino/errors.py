"""What can go wrong that is not a bug. Each error's text is a whole sentence for a player."""


class DominoError(Exception):
    """The base of every error that p2pdomino raises on purpose."""


class BadInput(DominoError, ValueError):
    """A rule, file, address or argument cannot be used as given."""


class CheckFailed(DominoError):
    """An audit or a record's check found something that the rules do not allow."""


class NotAdmitted(DominoError):
    """There was no way in: nobody answered, the host said no, or the port is busy."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code

    def __reduce__(self) -> tuple[object, ...]:
        return NotAdmitted, (self.code, str(self))


class TableLost(DominoError):
    """The table closed or vanished before the match was over."""
