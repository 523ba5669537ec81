"""Six-love: win six before the other side wins one."""

from collections.abc import Iterable, Sequence

from p2pdomino.i18n import Phrase, phrase, sentences
from p2pdomino.rules.ends import MATCHING, fitting
from p2pdomino.rules.game import Game, Length, Parts, SetAndHands
from p2pdomino.rules.games import partnership
from p2pdomino.rules.house import House, choice, label_values
from p2pdomino.rules.parts.in_play import Finish
from p2pdomino.rules.parts.opening import ELSE_HEAVIEST, WINNER_OTHERWISE, HighestThenWinner
from p2pdomino.rules.parts.scoring import AFTER_TIE, Bonus, Points, Showdown
from p2pdomino.rules.result import Award, Reason
from p2pdomino.rules.tiles import Tile, double_set

_ONE_ALL = Reason("one_all", phrase("one all, play two"))
_KEY = Reason("key", phrase("the key"), phrase("The key!"))
_SIX_LOVE = Reason("six_love", phrase("six-love"), phrase("Six-love!"))
_CUT_THROAT = SetAndHands(double_set(6), {2: 14, 3: 9, 4: 7}, left_out={3: Tile(0, 0)})
_SIX = 6
_KEYS = {
    "strict": phrase(
        "Going out with the key makes a round worth 2, and never more. The key is a tile that fits both"
        " ends, when they differ, while no other unplayed tile fits either."
    ),
    "loose": phrase(
        "Going out with the key makes a round worth 2, and never more. The key is any tile that fits"
        " both ends, when they differ."
    ),
}


class Pose(HighestThenWinner):
    def __init__(self, teams: bool) -> None:
        self.may_leave = teams

    def clauses(self) -> Iterable[Phrase]:
        poses = phrase("In the first round, and after a tie or a wipe, the highest double opens, or poses.")
        leaves = phrase("They may pass instead, to leave that to their partner, who then must.")
        yield sentences(poses, ELSE_HEAVIEST)
        yield sentences(WINNER_OTHERWISE, leaves if self.may_leave else None)


class WorthTwo(Bonus):
    def __init__(self, wipes: bool) -> None:
        self.wipes = wipes

    def award(self, end: Showdown, so_far: int) -> Award | None:
        if end.carry.ties:
            return Award(AFTER_TIE, end.winners, 1)
        return Award(_ONE_ALL, end.winners, 1) if max(end.carry.wiped, default=0) == 1 else None

    def clauses(self) -> Iterable[Phrase]:
        yield phrase("The round after a tie is worth 2.")
        if self.wipes:
            yield phrase("So is the round after a wipe, if every loser had exactly 1.")


class KeyTile(Bonus):
    def __init__(self, kind: str) -> None:
        self.kind = kind

    def award(self, end: Showdown, so_far: int) -> Award | None:
        if not (end.out_with and end.both_ways):
            return None
        either = fitting(end.out_with.touching, MATCHING) | fitting(end.out_with.outward, MATCHING)
        is_key = self.kind == "loose" or not end.unplayed & either
        return Award(_KEY, end.winners, 2 - so_far) if is_key else None

    def clauses(self) -> Iterable[Phrase]:
        yield _KEYS[self.kind]


class SixLoveCall(Bonus):
    def award(self, end: Showdown, so_far: int) -> Award | None:
        before = end.totals[end.winners[0]]
        reached = before < _SIX <= before + so_far
        return Award(_SIX_LOVE, end.winners, 0) if reached and 0 in end.totals else None


class Wipes(Finish):
    def wipes(self, totals: Sequence[int], winners: tuple[int, ...]) -> bool:
        return all(total for seat, total in enumerate(totals) if seat not in winners)

    def clauses(self, target: int | None) -> Iterable[Phrase]:
        yield phrase(
            "The winners score only if an opponent is on 0. Otherwise every total is wiped to 0. Reaching 6"
            " is six-love, and may take hundreds of rounds."
        )


def parts(house: House) -> Parts:
    teams, wipes, key = bool(house["teams"]), house["match"] == "six_love", str(house["key"])
    return Parts(
        opening=Pose(teams),
        scoring=Points(1, phrase("A round is worth 1.")),
        bonuses=(WorthTwo(wipes), *([KeyTile(key)] if key in _KEYS else []), SixLoveCall()),
        finish=Wipes() if wipes else Finish(),
        teams=teams,
        deal=None if teams else _CUT_THROAT,
    )


label_values(
    strict=phrase("strict", context="house rule"),
    loose=phrase("loose", context="house rule"),
    off=phrase("off", context="house rule"),
    six_love=phrase("six-love", context="house rule"),
    first_to_six=phrase("first to six", context="house rule"),
)
GAME = Game(
    name="jamaican",
    title=phrase("Jamaican", context="game"),
    pitch=phrase("Six-love: win six rounds before the others win one."),
    deal=partnership.DEAL._replace(allowed=range(1, 15)),
    length=Length(target=_SIX, targets=(3, _SIX, 10)),
    own_rules=(
        choice("key", phrase("The key"), phrase("Which last tile is worth 2."), "strict", "loose", "off"),
        choice("match", phrase("Match"), phrase("Whether a loss wipes a lead."), "six_love", "first_to_six"),
        choice(
            "teams", phrase("Teams"), phrase("Without partners it is cut-throat, for 2 to 4."), True, False
        ),
    ),
    parts=parts,
    one_reading=True,
)
