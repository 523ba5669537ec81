"""The fast state is a second statement of how a turn goes, so it is held to the engine."""

from random import Random

import pytest

from p2pdomino.bots.master.line_model import LineModel
from p2pdomino.bots.master.policy import PHASES, Rollout, SuitMemory, _learnt_weights, policy_for
from p2pdomino.rules import GAMES, Match, Rules, Tile
from tests.bots.positions import EVERY_RULES, after

MODELLED = [
    (rules, players)
    for rules in EVERY_RULES
    for players in sorted({rules.players[0], rules.players[-1]})
    if policy_for(rules, players)
]


def test_every_trained_game_has_a_weight_for_each_feature():
    assert set(_learnt_weights()) <= set(GAMES) - {"mexican-train"} and len(_learnt_weights()) >= 15
    for game, rows in _learnt_weights().items():
        rules = Rules.named(game)
        features = policy_for(rules, rules.players[0]).model.FEATURES
        assert [len(row) for row in rows] == [len(features)] * (1 + len(PHASES))


@pytest.mark.parametrize(("rules", "players"), MODELLED, ids=repr)
def test_the_fast_state_ends_as_the_engine_does(rules, players):
    policy, rng, match = policy_for(rules, players), Random(1), Match(rules, players, 1)
    while not match.over and match.number <= 6:
        game = match.deal()
        while game.turn is not None and not game.position.layout.ends:
            game.play(game.legal_moves()[0])
        if game.turn is not None:
            assert play_side_by_side(game, policy, rng).scores == game.result.scores
        match.add(game.result)


def play_side_by_side(game, policy, rng):
    position, model = game.position, policy.model
    rest = [tile.bit for tile in game.boneyard]
    state = SuitMemory(position.players).fast_state(position, model).dealt(game.hand_bits, rest)
    rollout, result = Rollout(policy, position, seat=-1), None
    while game.turn is not None:
        seat = game.turn
        assert result is None and (state.turn, state.hands) == (seat, game.hand_bits)
        assert state.board.fits & position.unplayed == position.playable
        if not state.hands[seat] & state.board.fits:
            while game.turn == seat and not game.legal_moves()[0].tile:
                game.play(game.legal_moves()[0])
            if game.turn != seat:
                result = rollout.turn(state)
                continue
            assert rollout._draw(state)
        move = rng.choice([move for move in game.legal_moves() if move.tile])
        result = rollout.lay(state, model.lay_of(position, move))
        game.play(move)
    return result or rollout.finish(state)


def test_the_order_of_cached_lays_does_not_depend_on_what_was_played_before():
    """Or a move would not follow from the seed and the view alone."""
    orders = set()
    for moves in "6-6 6-4@L", "6-6 6-4@R":
        model = LineModel(Rules.named("draw"))
        board = model.board_of(after("draw", ["6-6 1-1", "6-4 2-2"], moves).position.layout)
        orders.add(tuple(lay.move.outward for lay in model.lays(board, Tile(6, 4).bit)))
    assert len(orders) == 1
