"""How many points make a mistake in a game, and how points are told.

Thresholds are round numbers and figures are rounded down, so one figure never has two grades.
"""

from typing import Final, Literal, NamedTuple

from p2pdomino.i18n import Text, phrase

Grade = Literal["best", "fine", "mistake", "blunder"]

LEAST: Final = 0.1  # the fewest points that are worth a mention
_MISTAKE, _BLUNDER = 1 / 6, 0.4  # in swings
_WHOLE_FROM = 2


class Scale(NamedTuple):
    """The least that each costs, in points."""

    mistake: float
    blunder: float

    @classmethod
    def of(cls, swing: float) -> "Scale":
        exact = _MISTAKE * swing, _BLUNDER * swing
        return cls(*(round(points, 0 if points >= _WHOLE_FROM else 1) for points in exact))

    def grade(self, loss: float) -> Grade:
        if loss >= self.mistake:
            return "blunder" if loss >= self.blunder else "mistake"
        return "fine" if loss > 0 else "best"


def in_words(points: float) -> Text:
    """Never a bare 1, so that "points" can follow."""
    whole, tenth = divmod(round(100 * points) // 10, 10)
    if whole >= (10 if tenth else _WHOLE_FROM):
        return str(whole)
    return phrase("{whole}.{tenth}", context="a decimal number", whole=whole, tenth=tenth)
