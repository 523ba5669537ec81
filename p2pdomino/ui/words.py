"""Names and short phrases that the full screen and the plain mode share."""

from collections.abc import Iterable, Sequence
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from p2pdomino.rules import DRAW, PASS, WILD, Line, Move, Played, Tree, View, describe, house_rules
from p2pdomino.rules.phrases import counted, inert, listed, span
from p2pdomino.table.scene import Player, Scene

OFFERED_LEVELS = ("easy", "steady", "strong")
DEALS = ("standard", "sealed")
"""By `sealed`. The standard deal is the protocol's commit-reveal."""
SIDES = {"L": "left", "R": "right", "U": "up", "D": "down"}


class Names(NamedTuple):
    """Everyone at the table, as one reader calls them."""

    names: tuple[str, ...]
    you: int | None

    @classmethod
    def of(cls, scene: Scene) -> "Names":
        return cls(tuple(player.name for player in scene.players), scene.seat)

    def one(self, seat: int) -> str:
        return "You" if seat == self.you else self.names[seat]

    def some(self, seats: Iterable[int]) -> str:
        """For the start of a sentence."""
        return listed(map(self.one, sorted(seats, key=lambda seat: seat != self.you)), "and")

    def do(self, seats: Sequence[int], verb: str) -> str:
        """Such as "You win", "Ann wins" or "Ann and Bob win"."""
        return f"{self.some(seats)} {verb}{'' if len(seats) > 1 or seats[0] == self.you else 's'}"

    def whose(self, seat: int) -> str:
        return "your" if seat == self.you else f"{self.names[seat]}'s"

    def place(self, move: Move, view: View) -> str:
        """Where a tile goes, such as " on the left end"; nothing for an opening tile."""
        if move.end is None:
            return ""
        if isinstance(view.layout, Line):
            return f" on the {SIDES[move.end]} {'end' if move.end in 'LR' else 'arm'}"
        if isinstance(view.layout, Tree):
            return ", wild half first" if move.touching is WILD and move.outward is not WILD else ""
        return f" on {self.train(move.end)}"

    def train(self, name: str) -> str:
        return "the Mexican train" if name == "m" else f"{self.whose(int(name[1:]))} train"


def promise(sealed: bool) -> str:
    if sealed:
        return "Sealed deal: nobody can rig it, and not even the host can see your tiles."
    return "Standard deal: nobody can rig it, but a cheating host could see your tiles."


def house_value(value: object) -> str:
    return ("no", "yes")[value] if isinstance(value, bool) else str(value).replace("_", " ")


def duration(seconds: float) -> str:
    whole = max(0, int(seconds))
    return f"{whole} s" if whole < 100 else f"{whole // 60} min"


def round_name(view: View) -> str:
    rounds = view.rules.rounds
    return f"Round {view.number}" + (f" of {rounds}" if rounds and not view.rules.target else "")


def is_new_turn(view: View) -> bool:
    """False when a turn goes on after a draw or a double, so that the bell rings once."""
    return not view.history or view.history[-1].seat != view.turn


def parting_words(record: Path | None, scene: Scene | None) -> list[str]:
    """Where the match is kept, and the way back to one that was left."""
    if not (record and scene):
        return []
    lines = [f"The record of the match is in {inert(str(record))}"]
    if scene.seat is not None and scene.stage not in ("lobby", "over"):
        lines.append("To go back to the match, type p2pdomino and choose Resume a match.")
    return lines


def why_wait(scene: Scene) -> str:
    """Why a move cannot be made."""
    if scene.lost_since is not None:
        return "Play is paused until the table is back in reach."
    return "You are watching." if scene.seat is None else "It is not your turn."


def boneyard(view: View) -> str:
    if view.boneyard and not view.drawable:
        return f"{view.boneyard} unused"
    return f"boneyard {view.boneyard}"


def points(view: View, seat: int) -> int:
    return view.totals[seat] + view.scores[seat]


def absence(player: Player, now: float) -> str:
    away = "" if player.away_since is None else f"away {duration(now - player.away_since)}"
    return ", ".join(filter(None, (away, "bot stands in" * player.stand_in)))


def last_act(history: Sequence[Played], seat: int) -> str:
    """What a seat did in its latest turn, such as "drew 2, played 0-3"."""
    ends = [index for index, played in enumerate(history) if played.seat == seat]
    if not ends:
        return ""
    turn = [move for _, move in takewhile(lambda played: played.seat == seat, history[ends[-1] :: -1])][::-1]
    draws, laid = turn.count(DRAW), [f"{move.touching}-{move.outward}" for move in turn if move.tile]
    acts = [
        f"drew {draws}" * bool(draws),
        f"played {' '.join(laid) if len(laid) < 3 else counted(len(laid), 'tile')}" * bool(laid),
        "passed" * (turn[-1] is PASS),
    ]
    return ", ".join(filter(None, acts))


def count_sum(line: Line) -> str:
    """The ends of All Fives as a sum, such as "4 + 6 + 5 = 15"."""
    return f"{' + '.join(map(str, line.count))} = {sum(line.count)}"


def demand(view: View) -> str:
    """What a waiting or open double needs, if there is one."""
    layout = view.layout
    if isinstance(layout, Line) or view.turn is None:
        return ""
    if isinstance(layout, Tree):
        if not layout.waiting:
            return ""
        return (
            f"{layout.waiting} waits for {counted(layout.needs, 'more tile')}: it is the only place to play."
        )
    return (
        f"{layout.open_double} must be covered: it is the only place to play." if layout.open_double else ""
    )


def team_of(scene: Scene, seat: int) -> str:
    """Nothing, unless the game has partners. Seats pair up even before all four are filled."""
    teams = scene.rules.teams(4)
    if len(teams) == 4:
        return ""
    return next((f"team {number}" for number, team in enumerate(teams, 1) if seat in team), "")


def seating_problem(scene: Scene) -> str:
    """Why the match cannot start yet, or nothing."""
    seated, allowed = len(scene.players), scene.rules.players
    if seated in allowed:
        return ""
    short = f": {min(allowed) - seated} more needed" if seated < min(allowed) else ""
    return f"{scene.rules.title} is for {span(allowed)} players{short}."


def host_name(scene: Scene) -> str:
    return next((player.name for player in scene.players if player.hosting), "the host")


def house_lines(scene: Scene) -> list[tuple[str, bool]]:
    """Each house rule and the clock as "Label: value", and whether it differs from the usual game."""
    lines = [
        (f"{rule.label}: {house_value(rule.value)}", rule.value != rule.default)
        for rule in house_rules(scene.rules)
        if rule.value != "none"
    ]
    return lines + ([(f"Turn clock: {scene.turn_seconds:g} seconds", True)] if scene.turn_seconds else [])


def rules_in_force(scene: Scene) -> list[str]:
    seated = len(scene.players)
    # Which rules the project had to settle matters on the rules page, but not in the middle of a game.
    described = describe(scene.rules, seated if scene.stage != "lobby" else None, mark_ours=False)
    paragraphs = list(map(str, described))
    if scene.turn_seconds:
        paragraphs.append(f"A turn may take {scene.turn_seconds:g} seconds; then a move is made for you.")
    return [*paragraphs, promise(scene.sealed)]


def about_seat(scene: Scene, seat: int, now: float) -> str:
    """Such as "team 1, you, host" or "steady bot"."""
    player = scene.players[seat]
    tags = (team_of(scene, seat), "you" * (seat == scene.seat), "host" * player.hosting)
    return ", ".join(filter(None, (*tags, f"{player.bot} bot" * bool(player.bot), absence(player, now))))
