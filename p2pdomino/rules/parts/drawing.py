"""When a player may or must draw or pass. A turn is always at one Stage, which is public."""

from collections.abc import Iterable
from enum import Enum
from typing import Final, Literal, NamedTuple

from p2pdomino.phrases import Phrase, sentences
from p2pdomino.phrases import rulebook as say
from p2pdomino.rules.moves import DRAW, PASS, Move

Only = Literal["drawn", "heaviest", "called", "nothing"]


class Stage(Enum):
    """Which tiles may be laid, what a player who can lay one may do besides, and what is left otherwise."""

    LAY_OR_PASS = (None, (), (PASS,))
    LAY_OR_DRAW = (None, (), (DRAW,))
    MAY_DRAW = (None, (DRAW,), (DRAW,))
    MAY_STOP = (None, (PASS,), (PASS,))
    MAY_KEEP = ("drawn", (PASS,), (PASS,))
    OPEN_ANY = (None, (), ())
    OPEN_OR_LEAVE = (None, (PASS,), ())
    OPEN_HEAVIEST = ("heaviest", (), ())
    OPEN_CALLED = ("called", (), ())
    SEARCH = ("nothing", (), (DRAW,))
    SEARCHED = ("called", (), (PASS,))

    def __init__(self, only: Only | None, besides: tuple[Move, ...], otherwise: tuple[Move, ...]) -> None:
        self.only = only
        self.besides = besides
        self.otherwise = otherwise


# Looking a member up on an Enum is slow, and these are wanted for every round.
_LAY_OR_PASS, _LAY_OR_DRAW = Stage.LAY_OR_PASS, Stage.LAY_OR_DRAW
_MAY_DRAW, _MAY_KEEP = Stage.MAY_DRAW, Stage.MAY_KEEP


class Drawing(NamedTuple):
    """The part of a game that says how the boneyard is used."""

    limit: Literal["none", "one", "until_playable"]
    voluntary: bool = False  # a player who could play may draw
    may_keep: bool = False  # a drawn tile that fits need not be laid
    reserve: int = 0
    drains: bool = False  # a layout that nothing fits is blocked only when all has been drawn
    ours: bool = False  # the rule sheet leaves open what follows a draw

    def drawable(self, boneyard: int) -> int:
        return 0 if self.limit == "none" else max(boneyard - self.reserve, 0)

    def first_stage(self, drawable: int) -> Stage:
        if not drawable:
            return _LAY_OR_PASS
        return _MAY_DRAW if self.voluntary else _LAY_OR_DRAW

    @property
    def after_draw(self) -> Stage | None:
        """None if the turn then starts again."""
        if self.limit == "until_playable":
            return None
        return _MAY_KEEP if self.may_keep else _LAY_OR_PASS

    def clauses(self) -> Iterable[Phrase]:
        if self.limit == "none":
            yield say.NO_DRAWING
            return
        draw = say.DRAW_ONE if self.limit == "one" else say.DRAW_UNTIL
        if self.may_keep:
            then = say.THEN_LAY_OR_KEEP
        elif self.limit == "one":
            then = say.THEN_LAY_OR_PASS
        else:
            then = say.THEN_LAY_ANY if self.voluntary else say.THEN_LAY_IT
        turn = sentences(*((draw, say.MAY_DRAW) if self.voluntary else (say.PLAY_IF_YOU_CAN, draw)), then)
        yield say.OURS(rule=turn) if self.ours else turn
        if self.reserve:
            yield say.KEPT_BACK(count=self.reserve)
        yield say.NOTHING_LEFT
        if self.drains:
            yield say.DRAINS


NO_DRAWING: Final = Drawing("none")
