"""Putting values into sentences for players."""

from collections.abc import Iterable

OURS = "(our decision)"
_LONGEST_QUOTE = 24


def quoted(value: object) -> str:
    """Something that a user or a peer gave us, made short and unable to drive a terminal."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int):
        return str(value) if abs(value) < 10**12 else "so large a number"
    if isinstance(value, float):
        return repr(value)
    if not isinstance(value, str):
        return "nothing" if value is None else f"a value of type {type(value).__name__}"
    return f"'{inert(value[:_LONGEST_QUOTE])}{'...' if len(value) > _LONGEST_QUOTE else ''}'"


def inert(text: str) -> str:
    return "".join(letter if letter.isprintable() else "?" for letter in text)


def listed(items: Iterable[object], last: str = "or") -> str:
    """'a', 'a or b', 'a, b or c'."""
    *others, final = map(str, items)
    return f"{', '.join(others)} {last} {final}" if others else final


def span(numbers: Iterable[int]) -> str:
    """'4', '2 or 3' or '2 to 7', for numbers that follow one another."""
    run = tuple(numbers)
    return f"{run[0]} to {run[-1]}" if len(run) > 2 else listed(run)


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
