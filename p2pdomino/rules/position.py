"""The public state of a round.

Invariants:
- A position holds nothing secret and never needs a hand to advance. It can be run by a host that sees no
  tile, so a round ends only on public facts: an empty hand, a layout that no unplayed tile fits, a pass from
  everyone in a row, or a target reached.
- The two things that do need every hand come from outside: the opener, and the last hands for `settle`.
- The legal moves are a function of the position, one hand and the tile just drawn. Only `moves_for` says what
  they are; the judge and the views ask it.
- `apply` trusts its move. Whatever comes from outside goes through `judge` or `judge_unseen` first.
"""

from collections.abc import Iterable, Sequence

from p2pdomino.rules import judge
from p2pdomino.rules.drawing import Stage
from p2pdomino.rules.layouts.base import CHAIN, DEAD, NEXT
from p2pdomino.rules.moves import DRAW, PASS, Move
from p2pdomino.rules.plan import Opener, Plan, Result
from p2pdomino.rules.settling import settle
from p2pdomino.rules.tiles import Tile, bits_of, tiles_of
from p2pdomino.rules.view import View

# Looking a member up on an Enum is slow, and these are compared on every draw or pass.
_SEARCH, _SEARCHED = Stage.SEARCH, Stage.SEARCHED


class Position:
    """What everyone at the table knows. `counts` is only for hands that are not of the plan's size."""

    __slots__ = (
        "_drawing",
        "_first_stage",
        "_passes",
        "_stuck",
        "boneyard",
        "counts",
        "cut_short",
        "drawable",
        "layout",
        "log",
        "opener",
        "plan",
        "players",
        "scores",
        "stage",
        "starter",
        "turn",
        "unplayed",
    )

    def __init__(
        self, plan: Plan, starter: int, opener: Opener | None, counts: Sequence[int] | None = None
    ) -> None:
        parts = plan.rules._parts
        first = starter if opener is None else opener.seat
        self.plan = plan
        self.players = plan.players
        self.starter = starter
        self.opener = opener
        self.turn: int | None = first
        self.layout = parts.shape.start(plan, first)
        self.log: list[tuple[int, Move]] = []
        self.unplayed = plan.bits
        self.counts = [plan.hand_size] * plan.players if counts is None else list(counts)
        self.boneyard = len(plan.tiles) - sum(self.counts)
        self.drawable = parts.drawing.drawable(self.boneyard)
        self.scores = (0,) * plan.players
        self.cut_short = False
        self._drawing = parts.drawing
        self._first_stage = parts.drawing.first_stage(self.drawable)
        self._passes = 0  # forced passes in a row
        self._stuck = False  # no unplayed tile fits
        self.stage: Stage
        if self.layout.ends:
            self.stage = self._first_stage
        elif plan.calls:
            self.stage = _SEARCH if opener is None else Stage.OPEN_CALLED
        else:
            self.stage = Stage.OPEN_HEAVIEST if parts.opening.heaviest else Stage.OPEN_ANY

    def moves_for(self, hand: int, drawn: Tile | None) -> tuple[Move, ...]:
        """The legal moves, in a round that is not over, if the player in turn holds the bit set `hand`."""
        stage = self.stage
        if stage.only:
            hand = self.layable(hand, drawn)
        lays: tuple[Move, ...] = ()
        for end in self.layout.offered:
            if fitting := hand & end.fits:
                lays += end.known.get(fitting) or end.lays(fitting)
        return lays + stage.besides if lays else stage.otherwise

    def layable(self, hand: int, drawn: Tile | None) -> int:
        """The part of a hand that this stage of the turn lets a player lay, wherever it fits."""
        match self.stage.only:
            case "drawn":
                return hand & drawn.bit if drawn else 0
            case "called":
                return hand & (self.opener.tile.bit if self.opener else bits_of(self.plan.calls))
            case "heaviest":
                tiles = tiles_of(hand)
                heaviest = max([tile.weight for tile in tiles], default=0)
                return bits_of([tile for tile in tiles if tile.weight == heaviest])
            case "nothing":
                return 0
            case None:
                return hand

    def apply(self, move: Move) -> None:
        """Advance by a legal move of the seat in turn."""
        seat, tile = self.turn, move.tile
        assert seat is not None, "the round is over"
        self.log.append((seat, move))
        if tile is None:
            if move is DRAW:
                self._draw(seat)
            else:
                self._pass(seat)
            return

        layout = self.layout
        self.unplayed = unplayed = self.unplayed ^ tile.bit
        self.counts[seat] = left = self.counts[seat] - 1
        self._passes = 0
        self.stage = self._first_stage
        outcome = layout.lay(move, seat, unplayed)
        if layout.points:
            self._score(seat, layout.points)
        if not left or self.cut_short:
            self.turn = None
        elif outcome == NEXT:
            self.turn = (seat + 1) % self.players
        elif outcome == DEAD:
            self._stuck = True
            self.turn = (seat + 1) % self.players if self._drawing.drains and self.drawable else None
        elif outcome == CHAIN:
            self.stage = Stage.MAY_STOP

    def _draw(self, seat: int) -> None:
        self.counts[seat] += 1
        self.boneyard -= 1
        self.drawable -= 1
        if not self.drawable:
            self._first_stage = self._drawing.first_stage(0)
            if self._stuck:
                self.turn = None
        self.stage = _SEARCHED if self.stage is _SEARCH else self._drawing.stage_after_draw(self.drawable)

    def _pass(self, seat: int) -> None:
        by_choice = PASS in self.stage.besides
        opened_a_place = self.layout.passed(seat, by_choice)
        self._passes = 0 if by_choice or opened_a_place else self._passes + 1
        self.stage = _SEARCH if self.stage is _SEARCHED and self.drawable else self._first_stage
        blocked = self._passes >= self.players and not self.drawable
        self.turn = None if blocked else (seat + 1) % self.players

    def _score(self, seat: int, points: int) -> None:
        scores = list(self.scores)
        for partner in self.team_of(seat):
            scores[partner] += points
        self.scores = tuple(scores)
        target = self.plan.rules.target
        self.cut_short = target is not None and self.plan.totals[seat] + scores[seat] >= target

    def team_of(self, seat: int) -> tuple[int, ...]:
        teams = self.plan.rules.teams(self.players)
        return teams[seat % len(teams)]

    def settle(self, hands: Sequence[Iterable[Tile]]) -> Result:
        """Count a finished round, once every hand has been shown. The position does not change."""
        return settle(self, tuple(tuple(sorted(hand)) for hand in hands))

    def judge(self, move: Move | Tile | str, hand: Iterable[Tile], drawn: Tile | None = None) -> Move:
        """The canonical form of a move by the seat in turn, or IllegalMove."""
        return judge.judge(self, move, bits_of(hand), drawn)

    def judge_unseen(self, move: Move | Tile | str) -> Move:
        """The same for a hidden hand: refuse only what no hand could make legal."""
        return judge.judge_unseen(self, move)

    def view(self, seat: int | None, hand: Iterable[Tile] = (), drawn: Tile | None = None) -> View:
        """A snapshot for a seat, or for a watcher. `drawn` is the last tile that the seat drew."""
        return View(self, seat, bits_of(hand), drawn)

    def copy(self) -> "Position":
        twin = object.__new__(Position)
        twin.plan, twin.players, twin.starter = self.plan, self.players, self.starter
        twin.opener, twin.turn, twin.stage = self.opener, self.turn, self.stage
        twin.layout, twin.log, twin.counts = self.layout.copy(), self.log.copy(), self.counts.copy()
        twin.unplayed, twin.boneyard, twin.drawable = self.unplayed, self.boneyard, self.drawable
        twin.scores, twin.cut_short, twin._stuck = self.scores, self.cut_short, self._stuck
        twin._drawing, twin._first_stage, twin._passes = self._drawing, self._first_stage, self._passes
        return twin
