import pytest

from p2pdomino import arena
from p2pdomino.bots import named
from p2pdomino.rules import Rules
from tests.bots.positions import after, turns


def best_lead(game, seat):
    """The lead that a seat can force with every hand face up, by trying everything."""
    if game.turn is None:
        won = (seat in game.result.winners) - (1 - seat in game.result.winners)
        return won, game.scores[seat] - game.scores[1 - seat]
    leads = [best_lead(then(game, move), seat) for move in game.legal_moves()]
    return max(leads) if game.turn == seat else min(leads)


def then(game, move):
    clone = game.copy()
    clone.play(move)
    return clone


def test_it_plays_an_endgame_perfectly_once_the_other_hand_is_known():
    rules, strong, steady = (
        Rules.named("block", hand_size=14, target=1000),
        named("strong", 1),
        named("steady"),
    )
    beyond_steady = 0
    for seed in range(40):
        for game in turns(rules, 2, seed, rounds=1):
            view = game.view(game.turn)
            if sum(view.counts) <= 10 and len(view.legal_moves) > 1:
                best = best_lead(game, game.turn)
                assert best_lead(then(game, strong(view)), game.turn) == best
                beyond_steady += best_lead(then(game, steady(view)), game.turn) != best
    assert beyond_steady >= 5


def test_it_takes_the_points_that_win_the_match_at_once():
    game = after("all-fives", ["6-6 0-0 1-1", "6-3 6-5 5-4 5-1 5-2"], "6-6", target=15)
    assert str(named("strong", 1)(game.view(1))) == "6-3@L"


@pytest.mark.slow
def test_a_team_of_it_beats_a_team_that_plays_by_rules_of_thumb(monkeypatch):
    monkeypatch.setattr("p2pdomino.bots.strong._WORK", 600)
    report = arena(Rules.named("partnership"), ["strong", "steady"], deals=120, seed=1)
    assert report.standings[0].lead.low > 0
