"""When a player may or must draw or pass. A turn is always at one TurnStage, which is public."""

from collections.abc import Iterable
from enum import Enum
from typing import Literal, NamedTuple

from p2pdomino.i18n import Phrase, phrase, sentences
from p2pdomino.rules.moves import DRAW, PASS, Move
from p2pdomino.rules.phrases import our_decision

Only = Literal["drawn", "heaviest", "called", "nothing"]


class TurnStage(Enum):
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
_LAY_OR_PASS, _LAY_OR_DRAW = TurnStage.LAY_OR_PASS, TurnStage.LAY_OR_DRAW
_MAY_DRAW, _MAY_KEEP = TurnStage.MAY_DRAW, TurnStage.MAY_KEEP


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

    def first_stage(self, drawable: int) -> TurnStage:
        if not drawable:
            return _LAY_OR_PASS
        return _MAY_DRAW if self.voluntary else _LAY_OR_DRAW

    @property
    def after_draw(self) -> TurnStage | None:
        """None if the turn then starts again."""
        if self.limit == "until_playable":
            return None
        return _MAY_KEEP if self.may_keep else _LAY_OR_PASS

    def clauses(self) -> Iterable[Phrase]:
        if self.limit == "none":
            yield phrase(
                "If you can play, you must; otherwise you pass. Nobody draws: tiles not dealt stay unused."
            )
            return
        if self.limit == "one":
            draw = phrase("If you cannot play, draw one tile.")
        else:
            draw = phrase("If you cannot play, draw until a tile fits.")
        if self.may_keep:
            then = phrase("You may then lay that tile, if it fits, or pass. Nobody passes without drawing.")
        elif self.limit == "one":
            then = phrase("Lay it if it fits, and otherwise pass.")
        else:
            then = phrase("Then lay any tile that fits.") if self.voluntary else phrase("Then lay it.")
        if self.voluntary:
            turn = sentences(draw, phrase("You may draw even when you could play."), then)
        else:
            turn = sentences(phrase("If you can play, you must."), draw, then)
        yield our_decision(turn) if self.ours else turn
        if self.reserve:
            yield phrase(
                "The last tile of the boneyard is never drawn.",
                "The last {count} tiles of the boneyard are never drawn.",
                count=self.reserve,
            )
        yield phrase(
            "When your turn begins with nothing left to draw, you must play if you can, and otherwise pass."
        )
        if self.drains:
            yield phrase("When no unplayed tile fits, the next player still draws all that may be drawn.")
