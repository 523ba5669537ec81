"""What anybody at the table may know. A View adds one hand to it."""

from p2pdomino.rules.ends import End
from p2pdomino.rules.layouts.pictures import Picture
from p2pdomino.rules.moves import Played
from p2pdomino.rules.parts.drawing import TurnStage
from p2pdomino.rules.play.plan import Opener
from p2pdomino.rules.play.position import Position
from p2pdomino.rules.result import Award
from p2pdomino.rules.ruleset import Rules


class PublicView:
    """A snapshot of the public state. It has its own copy of the position, which later moves leave alone."""

    __slots__ = ("_history", "_picture", "position")

    def __init__(self, position: Position) -> None:
        self.position = position.copy()
        self._history: tuple[Played, ...] | None = None
        self._picture: Picture | None = None

    @property
    def rules(self) -> Rules:
        return self.position.plan.rules

    @property
    def players(self) -> int:
        return self.position.players

    @property
    def turn(self) -> int | None:
        """None when the round is over."""
        return self.position.turn

    @property
    def number(self) -> int:
        """The round's number in its match, from 1."""
        return self.position.plan.number

    @property
    def starter(self) -> int:
        return self.position.starter

    @property
    def opener(self) -> Opener | None:
        """Who answered the call for the opening tile, if anybody did."""
        return self.position.opener

    @property
    def ends(self) -> tuple[End, ...]:
        """The places where the player in turn may lay a tile."""
        return self.position.layout.ends

    @property
    def like_ends_differ(self) -> bool:
        """Whether it matters which of two ends that show the same gets a tile."""
        offered = self.position.layout.offered
        return len({end.shows for end in offered}) < len(offered)

    @property
    def may_leave_opening(self) -> bool:
        """Whether a pass now would leave the first tile to the partner."""
        return self.position.stage is TurnStage.OPEN_OR_LEAVE

    @property
    def history(self) -> tuple[Played, ...]:
        if self._history is None:
            self._history = tuple(map(Played._make, self.position.log))
        return self._history

    @property
    def counts(self) -> tuple[int, ...]:
        """How many tiles each seat holds."""
        return tuple(self.position.counts)

    @property
    def boneyard(self) -> int:
        """How many tiles lie face down, whether or not they may be drawn."""
        return self.position.boneyard

    @property
    def drawable(self) -> int:
        """How many of those may still be drawn."""
        return self.position.drawable

    @property
    def scores(self) -> tuple[int, ...]:
        """The points scored in play this round. The count of the last hands is in the round's result."""
        return self.position.scores

    @property
    def awards(self) -> tuple[Award, ...]:
        """What those points were for."""
        return self.position.awards

    @property
    def totals(self) -> tuple[int, ...]:
        """The match's totals before this round."""
        return self.position.plan.totals

    @property
    def layout(self) -> Picture:
        """A picture of the table."""
        if self._picture is None:
            self._picture = self.position.layout.picture(self.history)
        return self._picture
