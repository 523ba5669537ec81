import pickle
import random
from itertools import islice

import pytest

from p2pdomino.bots import LEVELS, named
from p2pdomino.errors import BadInput
from p2pdomino.rules import Round, Rules
from tests.bots.positions import EVERY_RULES, after, turns


@pytest.fixture(autouse=True)
def hurried(monkeypatch):
    monkeypatch.setattr("p2pdomino.bots.master.search.WORK", 1)


@pytest.mark.parametrize("rules", EVERY_RULES, ids=repr)
@pytest.mark.parametrize("level", LEVELS)
def test_every_level_moves_legally_in_every_game(level, rules, monkeypatch):
    monkeypatch.setattr("p2pdomino.bots.strong._WORK", 30)
    monkeypatch.setattr("p2pdomino.bots.master.search._BATCH", 1)
    monkeypatch.setattr("p2pdomino.bots.master.search._BURN_IN", 0)
    monkeypatch.setattr("p2pdomino.bots.master.simulator._EXACT_SOLVER_WORK", 300)
    bot = named(level, 1)
    for players in {rules.players[0], rules.players[-1]}:
        for game in islice(turns(rules, players, seed=3), 0, None, 7 if level == "master" else 3):
            assert bot(game.view(game.turn)) in game.legal_moves()


def choices(level, seed):
    bot = named(level, seed)
    return [bot(game.view(game.turn)) for game in turns(Rules.named("partnership"), 4, seed=5)]


@pytest.mark.parametrize("level", LEVELS)
def test_a_seed_repeats_and_leaves_the_random_module_alone(level, monkeypatch):
    monkeypatch.setattr("p2pdomino.bots.strong._WORK", 500)
    random.seed(1)
    before = random.getstate()
    first = choices(level, 7)
    assert random.getstate() == before
    random.seed(2)
    assert choices(level, 7) == first


@pytest.mark.parametrize("level", ["random", "easy"])
def test_another_seed_plays_otherwise(level):
    assert choices(level, 7) != choices(level, 8)


def test_a_bot_remembers_nothing_so_a_copy_of_it_agrees_with_it():
    view = Round.arranged(Rules.named("all-fives"), ["6-1 5-2 4-3 2-0 1-1 3-0", "6-6"]).view(0)
    bot = named("random")
    clone = pickle.loads(pickle.dumps(bot))
    assert len({bot(view) for _ in range(20)} | {clone(view)}) == 1


def test_the_hidden_hand_makes_no_difference():
    moves = set()
    for hidden in "6-6 5-5 5-4 5-3", "6-6 1-1 2-1 3-1", "6-6 0-0 4-4 4-0":
        moves.add(named("strong", 1)(after("block", [hidden, "6-5 6-1 6-4 2-2"], "6-6").view(1)))
    assert len(moves) == 1


def test_easy_never_draws_when_it_can_play():
    view = after("classic", ["6-6 2-2", "6-0 1-1"], "6-6").view(1)
    assert {str(move) for move in view.legal_moves} == {"6-0@L", "draw"}
    assert {str(named("easy", seed)(view)) for seed in range(30)} == {"6-0@L"}


def test_an_unknown_level_is_refused_with_the_choices():
    with pytest.raises(BadInput, match=r"'hard'.*random, easy, steady, strong or master"):
        named("hard")


def test_a_bot_asked_out_of_turn_says_so():
    with pytest.raises(BadInput, match="turn"):
        named("steady")(after("block", ["6-6 1-1", "6-5 2-2"]).view(1))
