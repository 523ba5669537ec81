"""English grammar, for the faces that do not use a reader yet."""

from collections.abc import Iterable

from p2pdomino.phrases.values import inert, span

__all__ = ["counted", "inert", "listed", "span"]


def listed(items: Iterable[object], last: str = "or") -> str:
    *others, final = map(str, items)
    return f"{', '.join(others)} {last} {final}" if others else final


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
