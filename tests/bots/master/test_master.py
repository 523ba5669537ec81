from p2pdomino.bots import named
from p2pdomino.bots.master.likelihood import replay_choices
from p2pdomino.bots.master.policy import policy_for
from p2pdomino.bots.master.utility import Utility
from p2pdomino.rules import Result, Round, Rules, Tile
from p2pdomino.rules.tiles import bits_of
from tests.bots.positions import after


def bits(tiles):
    return bits_of(map(Tile.parse, tiles.split()))


def value(scores, totals, game="draw", number=2):
    plan = Round.arranged(game, ["1-1", "2-2"], totals=totals, number=number).position.plan
    return Utility(plan, 0).value(Result((), False, scores, (), 0, None))


def test_the_hidden_hand_makes_no_difference():
    hands = "6-6 5-5 5-4 5-3", "6-6 1-1 2-1 3-1", "6-6 0-0 4-4 4-0"
    views = [after("block", [hidden, "6-5 6-1 6-4 2-2"], "6-6").view(1) for hidden in hands]
    assert len(set(map(named("master", 1), views))) == 1


def test_the_point_that_wins_the_match_is_worth_most():
    steps = [value((score + 1, 0), (90, 90)) - value((score, 0), (90, 90)) for score in (8, 9, 10)]
    assert steps[1] > 10 * max(steps[0], steps[2])


def test_far_behind_a_gamble_beats_its_average_and_far_ahead_it_does_not():
    def gamble(totals):
        return (value((0, 0), totals, "spinner", 9) + value((0, 60), totals, "spinner", 9)) / 2 - value(
            (0, 30), totals, "spinner", 9
        )

    assert gamble((170, 100)) > 0 > gamble((100, 130))


def test_a_player_who_lays_a_light_tile_is_read_as_lacking_a_heavy_double():
    game = after("partnership", ["6-5 3-3 3-2", "5-0 2-1 4-1", "2-2 2-0", "4-4 1-1"], "6-5 5-0", number=2)
    _, likelihoods = replay_choices(game.position, policy_for(Rules.named("partnership"), 4))
    assert likelihoods[1][bits("2-1 4-1")] > 2 * likelihoods[1][bits("6-6 4-1")] > 0
