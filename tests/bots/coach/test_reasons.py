"""Reasons in arranged positions, and each one checked on real rounds against what the engine then allows."""

import ast
import inspect
from random import Random

import pytest

from p2pdomino.bots.coach import reasons
from p2pdomino.bots.coach.reasons import reasons_for
from p2pdomino.rules import Round, Rules
from tests.bots.coach.claims import CLAIMS, Then
from tests.bots.positions import EVERY_RULES, turns


def position(game, hands, moves, move, other, boneyard="", totals=None):
    played = Round.arranged(Rules.named(game), hands.split("|"), boneyard, 0, 2, totals)
    for each in moves.split():
        played.play(each)
    view = played.view(played.turn)
    return played, view.judge(move), view.judge(other)


def told(**where):
    played, move, other = position(**where)
    return list(reasons_for(played.view(played.turn), move, other))


def at(game, hands, moves, move, other, **more):
    return {"game": game, "hands": hands, "moves": moves, "move": move, "other": other, **more}


def case(reason, true, **otherwise):
    return pytest.param(reason, true, true | otherwise, id=reason[:40])


FIVES = at("all-fives", "5-5 1-1|5-0 5-2 3-3", "5-5", "5-0", "5-2")
SIX_BLANKS_LAID = at(
    "classic",
    "6-5 5-0 4-0 3-0 2-1 5-5|6-0 0-0 4-3 2-0 1-0 1-1",
    "6-5 6-0 5-0@R 0-0 4-0 4-3 3-0@L 2-0 2-1",
    "1-0@L",
    "1-1",
)
CASES = [
    case(
        "It is your last tile, so you go out.",
        at("classic", "6-6 1-1|6-0", "6-6", "6-0", "draw"),
        hands="6-6 1-1|6-0 2-2",
    ),
    case(
        "It holds back 5-5, which you could not cover.",
        at("mexican-train", "11-5 5-5 11-2 0-0|11-3 4-4", "11-5@t0 11-3@t1", "11-2@m", "5-5@t0"),
        hands="11-5 5-5 11-2 5-0|11-3 4-4",
    ),
    case("It wins the match at once.", FIVES | {"totals": (0, 140)}, totals=(0, 100)),
    case("It scores 10 points at once.", FIVES, move="5-2", other="5-0"),
    case("It blocks the round, with 2 points left in your hand.", SIX_BLANKS_LAID, move="0-1@R"),
    case(
        "It keeps the round from being blocked.",
        SIX_BLANKS_LAID | {"move": "1-1", "other": "1-0@L"},
        other="0-1@R",
    ),
    case(
        "It leaves you 1 tile, where drawing would leave 3.",
        at("classic", "6-6 1-1|6-0 6-2", "6-6", "6-0", "draw"),
        other="6-2",
    ),
    case(
        "It saves a wild tile for when nothing else fits.",
        at("spinner", "8-8 1-1|8-0 8-2 3-*", "8-8", "8-0", "3-*"),
        other="8-2",
    ),
    case(
        "The next player could not play on fours, and it leaves nothing else.",
        at("block", "4-4 4-1 4-3 3-2|3-1 2-2 0-0", "4-4 pass 4-1 1-3", "3-4@L", "3-2"),
        hands="4-4 4-1 4-3 3-2|3-1 4-0 0-0",
        moves="4-4 4-0",
        move="4-1",
        other="4-3",
    ),
    case(
        "The next player could not play on fours, and it leaves such an end.",
        at("block", "4-4 4-1 4-2 4-3 5-3|3-1 2-0 0-0", "4-4 pass 4-1 1-3 4-2 2-0", "3-4", "3-5"),
        # Whoever has drawn since may hold a four now.
        game="draw",
        boneyard="4-6 5-5 1-0",
        hands="4-4 4-1 6-3 4-3 5-3|2-2 0-0",
        moves="4-4 draw 4-6 4-1 draw draw 1-0 6-3 0-0",
    ),
    case(
        "Your partner has passed on fours, and it leaves no such end.",
        at("partnership", "4-4 4-1 5-6|4-3 0-0|2-2 1-1|5-3 6-6", "4-4 4-3 pass 3-5", "4-1", "5-6"),
        hands="4-4 4-1 5-6|4-3 0-0|3-3 1-1|5-3 6-6",
        moves="4-4 4-3 3-3 3-5",
    ),
    case(
        "Your partner has led to fours, and it leaves such an end.",
        at("partnership", "6-6 5-4 5-1|6-5 0-0|6-4 1-1|4-2 3-3", "6-6 6-5 6-4 4-2", "5-4", "5-1"),
        hands="6-6 5-4 5-1|6-5 0-0|6-3 1-1|3-2 3-3",
        moves="6-6 6-5 6-3 3-2",
    ),
    case(
        "It leaves an end of fours, which only you can play on.",
        at("block", "6-6 1-1|6-4 6-2 4-0 4-1 4-2 4-3 4-4 5-4", "6-6", "6-4", "6-2"),
        hands="6-6 1-1|6-4 6-2 4-0 4-1 4-2 4-3 4-4",
    ),
    case(
        "After it, 2 unseen tiles fit for the next player, instead of 6.",
        at("block", "6-6 1-1|6-4 6-2 6-0 6-1 6-3 4-0 4-1 4-2 4-3 4-4", "6-6", "6-4", "6-2"),
        move="6-2",
        other="6-4",
    ),
    # After 6-6 and 6-1, only 1-3 or 6-4 would make 15 or 5. After 6-6 and 6-2, 2-3 would.
    case(
        "No tile that you have not seen can score after it.",
        at("all-fives", "6-6 1-1|6-1 6-2 3-1 6-4", "6-6", "6-1", "6-2"),
        hands="6-6 1-1|6-1 6-2 3-1",
    ),
    case(
        "It leaves you a tile that fits.",
        at("draw", "6-5 1-1|6-2 6-3 2-0", "6-5", "6-2", "6-3"),
        hands="6-5 1-1|6-2 6-3 0-0",
    ),
    case(
        "It gets rid of a double, which is harder to lay later.",
        at("draw", "6-5 1-1|5-5 6-4 6-3", "6-5", "5-5", "6-4"),
        move="6-3",
    ),
    case(
        "It sheds 4 pips more than 6-1.",
        at("draw", "6-6 1-1|6-5 6-4 6-1", "6-6", "6-5", "6-1"),
        move="6-1",
        other="6-4",
    ),
    case(
        "After it, 3 of your tiles fit, instead of 1.",
        at("draw", "6-6 1-1|6-5 6-4 5-0 5-1", "6-6", "6-5", "6-4"),
        hands="6-6 1-1|6-5 6-4 5-0 4-1",
    ),
    case(
        "It keeps 6-4, the last of your fours.",
        at("draw", "6-6 1-1|6-5 6-4 5-0", "6-6", "6-5", "6-4"),
        hands="6-6 1-1|6-5 6-4 1-0",
    ),
    case(
        "It leaves you a run of 2 tiles for your own train.",
        at("mexican-train", "11-1 11-2 5-1 6-5|3-3 4-4", "", "11-1@t0", "11-2@t0"),
        hands="11-1 11-2 5-0 6-5|3-3 4-4",
    ),
    case(
        "It takes the marker off your train.",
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


def template_of(reason, true):
    (template,) = {each.template for each in told(**true) if str(each) == reason}
    return template


@pytest.mark.parametrize(("reason", "true", "untrue"), CASES)
def test_a_reason_is_given_only_where_it_is_true(reason, true, untrue):
    assert template_of(reason, true) not in [each.template for each in told(**untrue)]


def pairs_of_moves():
    yield from (position(**each.values[1]) for each in CASES)
    rng = Random(0)
    for rules in EVERY_RULES:
        for game in turns(rules, rules.players[0], seed=5, rounds=2):
            if len(moves := game.legal_moves()) > 1:
                yield game, *rng.sample(moves, 2)


def test_every_reason_is_true_of_its_move_and_not_of_the_other():
    seen = set()
    for game, move, other in pairs_of_moves():
        this, that = Then(game, move), Then(game, other)
        for reason in reasons_for(game.view(game.turn), move, other):
            seen.add(reason.template.text)
            holds = CLAIMS[reason.template.text]
            assert holds(this, that, reason) and not holds(that, this, reason), (
                str(reason),
                this.before,
                move,
            )
    calls = [node for node in ast.walk(ast.parse(inspect.getsource(reasons))) if isinstance(node, ast.Call)]
    written = {call.args[0].value for call in calls if ast.unparse(call.func) == "phrase"}
    assert seen == {text for text in written if text.endswith(".")}
