import statistics
from dataclasses import replace
from random import Random

import pytest

import p2pdomino
from p2pdomino.bots import named
from p2pdomino.bots.coach import judging, luck
from p2pdomino.bots.coach.explaining import explain
from p2pdomino.bots.coach.judging import has_choice, judge
from p2pdomino.bots.coach.report import Review
from p2pdomino.bots.coach.scale import Scale, in_words
from p2pdomino.bots.master.search import Gap
from p2pdomino.bots.master.utility import swing
from p2pdomino.client.narration.review import summary
from p2pdomino.client.practice.review import choices, review
from p2pdomino.node.record.outcome import Outcome
from p2pdomino.rules import Round, Rules
from tests.bots.positions import EVERY_RULES, after, turns


@pytest.fixture(autouse=True)
def _few_rollouts_for_luck(monkeypatch):
    monkeypatch.setattr(luck, "_FOR_THE_DEAL", 4)
    monkeypatch.setattr(luck, "_FOR_A_DRAW", 4)


def hurry(monkeypatch):
    for name in "_USUAL", "_WITH_A_LARGE_SET":
        monkeypatch.setattr(judging, name, getattr(judging, name)._replace(work=0, extra_work=0))


def outcome(game, moves=None):
    dealt, steady = game.copy(), named("steady")
    for move in (moves or "").split():
        game.play(move)
    while game.turn is not None:
        game.play(steady(game.view(game.turn)))
    return Outcome(1, game.result, game.scores, dealt=dealt, moves=tuple(m for _, m in game.position.log))


def winnable():
    """5-0 scores the ten points that win the match. After 5-2 the other side is five from winning."""
    game = Round.arranged("all-fives", ["5-5 1-1 4-3 6-3", "5-0 5-2 3-3 6-6"], totals=(135, 140), number=2)
    game.play("5-5")
    return game.view(1)


def test_assess_gives_every_legal_move_best_first():
    best, other = p2pdomino.coach.assess(winnable())
    assert (str(best.move), best.loss, best.reason) == ("5-0@L", 0, "It wins the match at once.")
    assert str(other.move) == "5-2@L" and other.loss > 10 * other.noise > 0


def reasons(game, *hands, moves):
    return [each.reason for each in p2pdomino.coach.assess(after(game, hands, moves).view(1))]


def test_an_only_move_and_equal_moves_are_called_so():
    assert reasons("block", "6-6 0-0", "6-1 3-3", moves="6-6") == ["It is your only move."]
    view = after("block", ["6-6 0-0", "6-5 6-4 6-1"], "6-6").view(1)
    heavy, light = view.judge("6-5"), view.judge("6-1")
    assert str(explain(view, heavy, light, Gap(3, 0.5))) == "It sheds 4 pips more than 6-1."
    assert str(explain(view, heavy, light, Gap(0.2, 0.5))).endswith("6-1. But it is a close call.")
    assert str(explain(view, light, heavy, Gap(-0.2, 0.5))) == "It is about as good as 6-5."
    assert str(explain(view, light, heavy, Gap(-3, 0.5))) == "In the long run it loses 3 points to 6-5."


def test_points_are_mentioned_even_where_they_are_not_the_reason():
    # The ends are 5 and 0: 5-5 makes 10, 0-0 makes 5, and 5-2 makes 2.
    view = after("all-fives", ["5-0 1-1", "5-5 5-2 0-0"], "5-0").view(1)
    double, blank, plain = map(view.judge, ("5-5", "0-0", "5-2"))
    assert str(explain(view, double, blank, Gap(3, 0))) == "It scores 10 points at once."
    assert str(explain(view, plain, double, Gap(3, 0))).startswith("It passes up 10 points.")
    # The ends are 5 and 2: 2-0 makes 5, and so does 5-3.
    view = after("all-fives", ["5-2 1-1", "5-3 2-0 6-6"], "5-2").view(1)
    told = explain(view, view.judge("5-3"), view.judge("2-0"), Gap(3, 0))
    assert str(told).startswith("Either move scores 5 points. ")


def test_a_hint_between_two_tiles_is_not_about_drawing():
    for hand in "6-5 6-1 3-3", "6-2 6-3 0-0":
        assert "drawing" not in reasons("classic", "6-6 1-1", hand, moves="6-6")[0]


@pytest.mark.parametrize(
    ("game", "scale"), [("block", (4, 10)), ("jamaican", (0.2, 0.4)), ("bergen", (0.8, 2))]
)
def test_one_figure_has_one_grade(game, scale):
    assert Scale.of(swing(Rules.named(game))) == scale
    graded = {(str(in_words(cents / 100)), Scale(*scale).grade(cents / 100)) for cents in range(10, 2000)}
    assert len(graded) == len(dict(graded))


@pytest.mark.parametrize(("loss", "luck"), [(0, 0), (0.04, -0.04), (0.3, 0.09), (5, -2)])
def test_a_summary_never_speaks_of_no_points_and_gives_the_scale_with_a_mistake(loss, luck):
    view = winnable()
    best = judge(view, view.judge("5-0"))
    lost = replace(best, loss=loss, grade=best.scale.grade(loss))
    told = " ".join(map(str, summary(Review(1, (lost, *[best] * 9), luck))))
    assert "0.0" not in told
    assert ("a mistake costs 4 points or more, and a blunder 10 or more" in told) == (loss == 5)


def test_assess_out_of_turn_says_so():
    with pytest.raises(p2pdomino.BadInput, match="turn"):
        p2pdomino.coach.assess(after("block", ["6-6 1-1", "6-5 2-2"]).view(1))


def test_throwing_a_match_away_is_a_blunder_on_either_of_two_like_ends():
    view = winnable()
    assert judge(view, view.judge("5-0@R")).grade == "best"
    wrong = judge(view, view.judge("5-2@R"))
    assert (wrong.grade, str(wrong.best)) == ("blunder", "5-0@L")


def test_a_loss_within_the_noise_is_no_mistake(monkeypatch):
    monkeypatch.setattr(judging, "_CLEAR", 1000)
    view = winnable()
    doubted = judge(view, view.judge("5-2"))
    assert doubted.grade == "fine" and doubted.loss < 4


def test_tiles_that_the_seat_could_not_see_change_no_judgement():
    reviews = [
        review([outcome(Round.arranged("block", ["6-6 4-2 4-1 2-1", f"6-4 {hidden}"]))], 0)
        for hidden in ("5-5 5-3 3-3", "0-0 3-0 5-0")
    ]
    assert reviews[0].decisions == reviews[1].decisions != ()


def test_tiles_that_another_seat_drew_unseen_change_no_judgement(monkeypatch):
    hurry(monkeypatch)

    def reviewed(drawn):
        game = Round.arranged("draw", ["6-6 6-2 6-1 2-1", "5-5 4-4"], f"{drawn} 6-3")
        return review([outcome(game, "6-6 draw draw 6-3 6-2")], 0).decisions[0]

    assert reviewed("0-0") == reviewed("5-4")


@pytest.mark.parametrize("rules", EVERY_RULES, ids=repr)
def test_any_move_of_any_game_can_be_judged(rules, monkeypatch):
    monkeypatch.setattr("p2pdomino.bots.master.search._BATCH", 1)
    monkeypatch.setattr("p2pdomino.bots.master.simulator._EXACT_SOLVER_WORK", 300)
    hurry(monkeypatch)
    views = [game.view(game.turn) for game in turns(rules, rules.players[-1], seed=2, rounds=1)]
    for view in list(filter(has_choice, views))[::4]:
        decision = judge(view, view.legal_moves[-1])
        assert decision.best in view.legal_moves and (decision.loss > 0) == (decision.grade != "best")


def test_forced_moves_and_a_stand_in_s_are_no_decisions():
    played = outcome(Round.arranged("block", ["6-6 4-2 4-1 6-1", "6-4 5-5"]), "6-6 6-4 4-2 pass 6-1 pass")
    assert [len(view.history) for view, _ in choices(played, 0)] == [2]
    assert not list(choices(replace(played, helped=frozenset({2})), 0))


def test_rounds_that_somebody_else_played_in_the_seat_are_left_out():
    played = outcome(Round.deal("block", 2, 1))
    rounds = [replace(played, names=("Ann", "Bo")), replace(played, names=("Cy", "Bo"))]
    assert len(review(rounds, 0).decisions) == len(list(choices(played, 0)))


def test_luck_averages_zero_and_goes_with_the_result(monkeypatch):
    monkeypatch.setattr(luck, "_FOR_A_DRAW", 3)
    rounds = [outcome(Round.deal("draw", 2, seed)) for seed in range(120)]
    lucks = [luck.luck_of(each.dealt, each.moves, 0, Random(n)) for n, each in enumerate(rounds)]
    assert abs(statistics.fmean(lucks)) < 3 * statistics.stdev(lucks) / len(lucks) ** 0.5
    assert statistics.correlation(lucks, [each.totals[0] - each.totals[1] for each in rounds]) > 0.2
