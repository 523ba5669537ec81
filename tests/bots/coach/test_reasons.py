"""Each reason, in a position where it is true and in one that differs only in that."""

import pytest

from p2pdomino.bots.coach.reasons import reasons_for
from p2pdomino.i18n import coach as say
from p2pdomino.i18n import one_of
from p2pdomino.rules import Round, Rules

FOURS = say.SUITS[4]


def told(game, hands, moves, move, other, boneyard="", totals=None):
    played = Round.arranged(Rules.named(game), hands.split("|"), boneyard, 0, 2, totals)
    for each in moves.split():
        played.play(each)
    view = played.view(played.turn)
    return list(reasons_for(view, view.judge(move), view.judge(other)))


def at(game, hands, moves, move, other, **more):
    return {"game": game, "hands": hands, "moves": moves, "move": move, "other": other, **more}


def case(reason, true, **otherwise):
    return pytest.param(reason, true, true | otherwise, id=str(reason)[:40])


FIVES = at("all-fives", "5-5 1-1|5-0 5-2 3-3", "5-5", "5-0", "5-2")
SIX_BLANKS_LAID = at(
    "classic",
    "6-5 5-0 4-0 3-0 2-1 5-5|6-0 0-0 4-3 2-0 1-0 1-1",
    "6-5 6-0 5-0@R 0-0 4-0 4-3 3-0@L 2-0 2-1",
    "1-0@L",
    "1-1",
)
CASES = [
    case(say.WINS_MATCH, FIVES | {"totals": (0, 140)}, totals=(0, 100)),
    case(say.SCORES.format(count=10), FIVES, move="5-2", other="5-0"),
    case(say.BLOCKS.format(count=2), SIX_BLANKS_LAID, move="0-1@R"),
    case(say.KEEPS_OPEN, SIX_BLANKS_LAID | {"move": "1-1", "other": "1-0@L"}, other="0-1@R"),
    case(say.LAYS, at("classic", "6-6 1-1|6-0 6-2", "6-6", "6-0", "draw"), other="6-2"),
    case(say.KEEPS_WILD, at("spinner", "8-8 1-1|8-0 8-2 3-*", "8-8", "8-0", "3-*"), other="8-2"),
    case(
        say.NEXT_LACKS.format(suits=one_of([FOURS])),
        at("block", "4-4 4-1 4-3 3-2|3-1 2-2 0-0", "4-4 pass 4-1 1-3", "3-4@L", "3-2"),
        hands="4-4 4-1 4-3 3-2|3-1 4-0 0-0",
        moves="4-4 4-0",
        move="4-1",
        other="4-3",
    ),
    case(
        say.PRESSES.format(suit=FOURS),
        at("block", "4-4 4-1 4-2 4-3 5-3|3-1 2-0 0-0", "4-4 pass 4-1 1-3 4-2 2-0", "3-4", "3-5"),
        # Whoever has drawn since may hold a four now.
        game="draw",
        boneyard="4-6 5-5 1-0",
        hands="4-4 4-1 6-3 4-3 5-3|2-2 0-0",
        moves="4-4 draw 4-6 4-1 draw draw 1-0 6-3 0-0",
    ),
    case(
        say.PARTNER_LACKS.format(suit=FOURS),
        at("partnership", "4-4 4-1 5-6|4-3 0-0|2-2 1-1|5-3 6-6", "4-4 4-3 pass 3-5", "4-1", "5-6"),
        hands="4-4 4-1 5-6|4-3 0-0|3-3 1-1|5-3 6-6",
        moves="4-4 4-3 3-3 3-5",
    ),
    case(
        say.PARTNER_LED.format(suit=FOURS),
        at("partnership", "6-6 5-4 5-1|6-5 0-0|6-4 1-1|4-2 3-3", "6-6 6-5 6-4 4-2", "5-4", "5-1"),
        hands="6-6 5-4 5-1|6-5 0-0|6-3 1-1|3-2 3-3",
        moves="6-6 6-5 6-3 3-2",
    ),
    case(
        say.CONTROL.format(suit=FOURS),
        at("block", "6-6 1-1|6-4 6-2 4-0 4-1 4-2 4-3 4-4 5-4", "6-6", "6-4", "6-2"),
        hands="6-6 1-1|6-4 6-2 4-0 4-1 4-2 4-3 4-4",
    ),
    case(
        say.TIGHT.format(count=2),
        at("block", "6-6 1-1|6-4 6-2 6-0 6-1 6-3 4-0 4-1 4-2 4-3 4-4", "6-6", "6-4", "6-2"),
        hands="6-6 1-1|6-4 6-2 6-0 6-1 6-3",
    ),
    # After 6-6 and 6-1, only 1-3 or 6-4 would make 15 or 5. After 6-6 and 6-2, 2-3 would.
    case(
        say.SAFE, at("all-fives", "6-6 1-1|6-1 6-2 3-1 6-4", "6-6", "6-1", "6-2"), hands="6-6 1-1|6-1 6-2 3-1"
    ),
    case(
        say.KEEPS_A_PLAY,
        at("draw", "6-5 1-1|6-2 6-3 2-0", "6-5", "6-2", "6-3"),
        hands="6-5 1-1|6-2 6-3 0-0",
    ),
    case(say.DOUBLE, at("draw", "6-5 1-1|5-5 6-4 6-3", "6-5", "5-5", "6-4"), move="6-3"),
    case(say.SHEDS.format(count=4), at("draw", "6-6 1-1|6-5 6-4 6-1", "6-6", "6-5", "6-1"), other="6-4"),
    case(
        say.FOLLOWERS.format(count=2),
        at("draw", "6-6 1-1|6-5 6-4 5-0 5-1", "6-6", "6-5", "6-4"),
        hands="6-6 1-1|6-5 6-4 5-0 4-1",
    ),
    case(say.VARIETY, at("draw", "6-6 1-1|6-5 6-4 5-0", "6-6", "6-5", "6-4"), hands="6-6 1-1|6-5 6-4 1-0"),
    case(
        say.RUN.format(count=2),
        at("mexican-train", "11-1 11-2 5-1 6-5|3-3 4-4", "", "11-1@t0", "11-2@t0"),
        hands="11-1 11-2 5-0 6-5|3-3 4-4",
    ),
    case(
        say.UNMARKS,
        at(
            "mexican-train",
            "5-1 6-6|11-5 4-4",
            "draw pass 11-5@t1 draw",
            "11-2@t0",
            "11-2@m",
            boneyard="0-0 11-2",
        ),
        hands="11-2 6-6|11-5 4-4",
        moves="",
        boneyard="",
    ),
]


@pytest.mark.parametrize(("reason", "true", "untrue"), CASES)
def test_a_reason_is_given_only_where_it_is_true(reason, true, untrue):
    assert reason in told(**true)
    assert reason.template not in [each.template for each in told(**untrue)]


def test_every_reason_has_a_case():
    names = set(vars(say)) - {"SUITS", "ONLY_MOVE", "DID_BEST", "DID_WORSE", "NOT_IN_TURN"}
    reasons = {getattr(say, name) for name in names if name.isupper()}
    assert {getattr(each, "template", each) for each in reasons} == {c.values[0].template for c in CASES}
