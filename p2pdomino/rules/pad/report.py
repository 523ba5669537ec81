"""What people say about a round of real tiles, and what they may still have to be asked."""

from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

from p2pdomino.errors import BadInput
from p2pdomino.i18n import Phrase, phrase
from p2pdomino.i18n.values import quoted
from p2pdomino.rules.pad.typed import check_tiles, read_hand, read_points
from p2pdomino.rules.ruleset import Rules
from p2pdomino.rules.tiles import Tile

SeatFact = Literal["closed_by", "won_by", "opened_by", "shuffled_by"]
Fact = SeatFact | Literal["hand", "tiles", "score", "last_tile"]


@dataclass(frozen=True)
class Report:
    """One round. Whatever is None or empty has not been told, and is asked for only if it matters."""

    points: tuple[tuple[int, int], ...] = ()  # a seat and what it scored, for each tile that scored in play
    out: int | None = None
    blocked: bool = False
    hands: tuple[int | str | None, ...] = ()  # by seat: a count, or as it was typed
    last_tile: str | None = None  # the code of a `LastTile`
    closed_by: int | None = None  # who laid the last tile of a blocked round
    won_by: int | None = None  # who had its lightest hand, where `scores` hide that
    opened_by: int | None = None
    shuffled_by: int | None = None
    scores: tuple[int | None, ...] = ()  # by seat: all that the round scored, in place of any counting

    @property
    def ended(self) -> bool:
        return self.blocked or self.out is not None

    def read_hands(self, rules: Rules, players: int) -> list[tuple[int, tuple[Tile, ...]] | None]:
        """By seat, a count and any tiles. Whoever went out holds nothing."""
        hands = [None if hand is None else read_hand(hand, rules) for hand in self.hands or [None] * players]
        if self.out is not None:
            if hands[self.out] not in (None, (0, ())):
                raise BadInput(phrase("Whoever went out has no tiles left."))
            hands[self.out] = (0, ())
        check_tiles([tile for hand in hands if hand for tile in hand[1]], rules)
        return hands

    def check(self, rules: Rules, players: int) -> None:
        """Only a script or a damaged file can get most of this wrong, so those refusals are English."""
        named = (self.out, self.closed_by, self.won_by, self.opened_by, self.shuffled_by)
        for seat in (*named, *(seat for seat, _ in self.points)):
            if seat is not None and not 0 <= seat < players:
                raise BadInput(f"There is no seat {quoted(seat)}: the seats are 0 to {players - 1}.")
        if self.blocked and self.out is not None:
            raise BadInput("Either somebody went out or the round was blocked, not both.")
        if {len(self.hands), len(self.scores)} - {0, players}:
            raise BadInput(f"Hands and scores go by seat, so give {players} of them.")
        if self.points and not rules.parts.in_play:
            raise BadInput(f"{rules.title} has no points in play under these rules.")
        for points in (*self.scores, *(points for _, points in self.points)):
            read_points(points or 0)
        if self.scores and any(
            self.scores[team[0]] != self.scores[team[-1]] for team in rules.teams(players)
        ):
            raise BadInput("Partners have the same score.")
        self.read_hands(rules, players)


class LastTile(NamedTuple):
    """One way of going out that the game tells from the others."""

    code: str
    name: Phrase
    about: Phrase | None


class Question(NamedTuple):
    round: int
    fact: Fact
    seats: tuple[int, ...] = ()  # whose hands, together, or whose score; for a `SeatFact`, the choice
    last_tiles: tuple[LastTile, ...] = ()

    def answered(self, report: Report, answer: int | str, rules: Rules, players: int) -> Report:
        match self.fact:
            case "hand" | "tiles":
                if not read_hand(answer, rules)[1] and self.fact == "tiles":
                    raise BadInput(phrase("Name every tile, such as 6-5 4-4."))
                hands = [*(report.hands or [None] * players)]
                for seat in self.seats:
                    hands[seat] = answer if seat == self.seats[0] else 0
                return replace(report, hands=tuple(hands))
            case "score":
                points, scores = read_points(answer), enumerate(report.scores)
                return replace(
                    report, scores=tuple(points if at in self.seats else was for at, was in scores)
                )
        if answer not in self.options:
            raise BadInput(f"The answer is one of {list(self.options)}, not {quoted(answer)}.")
        told: dict[str, Any] = {self.fact: answer}
        return replace(report, **told)

    @property
    def options(self) -> tuple[int | str, ...]:
        """Empty where the answer is typed."""
        if self.fact in ("hand", "tiles", "score"):
            return ()
        return tuple(each.code for each in self.last_tiles) or self.seats
