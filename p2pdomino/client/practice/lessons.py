"""The lessons: arranged hands, the moves that show a game's point, and where the teacher speaks.

The player has seat 0. A script gives every seat's moves in the engine's typed notation, and `!` stands before
each move at which the game's next note is said. The last note is for the end of the round.
"""

from typing import Final, NamedTuple

from p2pdomino.client.practice import notes as say
from p2pdomino.client.practice.exercise import Cue, Exercise
from p2pdomino.i18n import Phrase
from p2pdomino.rules import GAMES, Round, Rules

_BOTS = ("Pip", "Dot", "Bones")
FIRST_GAME: Final = "classic"
_FREE_SEED = 7


class Arrangement(NamedTuple):
    hands: str
    script: str
    notes: tuple[Phrase, ...]
    boneyard: str = ""
    starter: int = 0


_TEAM_HANDS = "6-6 4-3 3-1 | 6-4 5-0 5-5 | 6-2 1-0 2-2 | 5-2 4-4 0-0"
_TEAM_SCRIPT = "!6-6 6-4 6-2 5-2 4-3 5-0 1-0 pass !3-1@L"

LESSONS: Final = {
    "classic": (
        Arrangement("6-6 4-2 3-1 | 6-4 3-2 0-0", "!6-6 6-4 !4-2 3-2 !3-1", say.MATCHING),
        Arrangement(
            "5-4 6-1 2-2 | 6-5 4-0 3-1 5-0 3-3 4-4",
            "6-5 !5-4 4-0 6-1 3-1 !draw pass 5-0 !draw !5-2 3-3 !2-2 draw pass 4-2",
            say.DRAWING,
            boneyard="4-2 5-2 6-6",
            starter=1,
        ),
        Arrangement(
            "6-0 0-0 4-3 2-0 1-0 1-1 | 6-5 5-0 4-0 3-0 2-1 5-5",
            "6-5 !6-0 5-0@R 0-0 4-0 !4-3 3-0@L 2-0 2-1 !1-0@L",
            say.BLOCKING,
            starter=1,
        ),
    ),
    "spinner": (
        Arrangement("9-9 4-* 6-2 6-0 | 9-6 6-6 6-1 8-7", "!9-9 9-6 !4-* 6-6 !6-2 6-1 6-0", say.SPINNER),
    ),
    "block": (Arrangement("6-6 4-2 2-1 | 6-4 5-5 5-0 0-0", "!6-6 6-4 4-2 pass !2-1", say.BLOCK),),
    "draw": (
        Arrangement("6-6 4-2 2-1 | 6-4 5-5", "!6-6 6-4 4-2 draw draw draw 6-3 !2-1", say.DRAW, "5-0 3-3 6-3"),
    ),
    "all-fives": (Arrangement("5-5 5-3 6-5 | 5-2 2-1 4-4", "!5-5 5-2 !5-3 2-1 !6-5", say.ALL_FIVES),),
    "partnership": (Arrangement(_TEAM_HANDS, _TEAM_SCRIPT, say.PARTNERSHIP),),
    "cuban": (
        Arrangement(
            "9-9 8-7 7-1 | 9-8 5-0 5-5 | 9-2 1-0 2-2 | 5-2 4-4 0-0",
            "!9-9 9-8 9-2 5-2 8-7 5-0 1-0 pass !7-1@L",
            say.CUBAN,
        ),
    ),
    "chicken-foot": (
        Arrangement(
            "9-9 9-2 9-4 4-1 4-3 | 9-1 9-3 4-4 4-2 0-0",
            "!9-9 9-1 9-2 9-3 9-4 4-4 !4-1 4-2 4-3",
            say.CHICKEN_FOOT,
        ),
    ),
    "mexican-train": (
        Arrangement(
            "12-5 5-5 5-3 12-7 | 4-4 1-0 2-2",
            "!12-5@t0 draw pass !5-5@t0 5-3@t0 draw pass !12-7@t1",
            say.MEXICAN_TRAIN,
            "6-1 8-2",
        ),
    ),
    "dominican": (
        Arrangement(
            "6-6 5-3 6-3 | 4-4 1-0 | 6-2 0-0 | 5-2 1-1",
            "!6-6 pass 6-2 5-2 !5-3 pass pass pass !3-6@L",
            say.DOMINICAN,
        ),
    ),
    "puerto-rican": (Arrangement(_TEAM_HANDS, _TEAM_SCRIPT, say.PUERTO_RICAN),),
    "jamaican": (Arrangement(_TEAM_HANDS, _TEAM_SCRIPT, say.JAMAICAN),),
    "brazilian": (Arrangement(_TEAM_HANDS, _TEAM_SCRIPT, say.BRAZILIAN),),
    "fives-and-threes": (
        Arrangement("6-3 6-6 3-2 | 3-1 2-1 0-0", "!6-3 3-1 !6-6 2-1 !3-2", say.FIVES_AND_THREES),
    ),
    "bergen": (Arrangement("6-6 4-2 6-1 | 6-4 2-1 0-0", "!6-6 6-4 4-2 2-1 !1-6@L", say.BERGEN),),
    "matador": (Arrangement("6-6 3-0 4-3 | 4-1 5-1 2-2", "!6-6 4-1 !3-0 5-1 !4-3@L", say.MATADOR),),
}


def contents() -> list[tuple[str, Phrase, Phrase]]:
    """Each lesson's game, its title, and what it is about."""
    others = (Rules.named(game) for game in GAMES if game != FIRST_GAME)
    return [
        (FIRST_GAME, *say.BASICS),
        *((each.game, each.title_phrase, each.pitch_phrase) for each in others),
    ]


def lesson(game: str, name: str) -> list[Exercise]:
    """The first game's lesson ends with a whole round, freely played."""
    rules = Rules.named(game)
    exercises = [_arranged(rules, part, name) for part in LESSONS[rules.game]]
    if rules.game == FIRST_GAME:
        dealt = Round.deal(rules, 2, _FREE_SEED)
        exercises.append(Exercise(dealt, 0, _names(name, 2), level="easy", note=say.ON_YOUR_OWN))
    return exercises


def _arranged(rules: Rules, part: Arrangement, name: str) -> Exercise:
    hands = part.hands.split("|")
    dealt = Round.arranged(rules, hands, part.boneyard, part.starter)
    game, notes = dealt.copy(), iter(part.notes)
    script = tuple(
        Cue(game.play(word.lstrip("!")), next(notes) if word[0] == "!" else None)
        for word in part.script.split()
    )
    names = _names(name, len(hands))
    return Exercise(dealt, 0, names, level="easy", script=script, note=say.OWN_WAY, moral=next(notes))


def _names(name: str, players: int) -> tuple[str, ...]:
    return (name, *(bot if bot != name else "Tom" for bot in _BOTS[: players - 1]))
