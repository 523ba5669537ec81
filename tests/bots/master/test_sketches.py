"""A sketch is a second statement of how a turn goes, so it is held to the engine."""

from random import Random

import pytest

from p2pdomino.bots.master.arms import Arms
from p2pdomino.bots.master.policy import PHASES, Memory, Playout, _learnt, instinct_for
from p2pdomino.rules import GAMES, Match, Rules, Tile
from tests.bots.positions import EVERY_RULES, after

SKETCHED = [
    (rules, players)
    for rules in EVERY_RULES
    for players in sorted({rules.players[0], rules.players[-1]})
    if instinct_for(rules, players)
]


def test_every_game_but_the_trains_has_a_weight_for_each_trait():
    assert set(GAMES) - set(_learnt()) == {"mexican-train"}
    for game, rows in _learnt().items():
        rules = Rules.named(game)
        traits = instinct_for(rules, rules.players[0]).ground.TRAITS
        assert [len(row) for row in rows] == [len(traits)] * (1 + len(PHASES))


@pytest.mark.parametrize(("rules", "players"), SKETCHED, ids=repr)
def test_a_sketch_ends_as_the_engine_does(rules, players):
    instinct, chance, match = instinct_for(rules, players), Random(1), Match(rules, players, 1)
    while not match.over and match.number <= 6:
        game = match.deal()
        while game.turn is not None and not game.position.layout.ends:
            game.play(game.legal_moves()[0])
        if game.turn is not None:
            assert play_side_by_side(game, instinct, chance).scores == game.result.scores
        match.add(game.result)


def play_side_by_side(game, instinct, chance):
    position, ground = game.position, instinct.ground
    rest = [tile.bit for tile in game.boneyard]
    sketch = Memory(position.players).sketch(position, ground).dealt(game.hand_bits, rest)
    playout, result = Playout(instinct, position, seat=-1), None
    while game.turn is not None:
        seat = game.turn
        assert result is None and (sketch.turn, sketch.hands) == (seat, game.hand_bits)
        assert sketch.spot.fits & position.unplayed == position.playable
        if not sketch.hands[seat] & sketch.spot.fits:
            while game.turn == seat and not game.legal_moves()[0].tile:
                game.play(game.legal_moves()[0])
            if game.turn != seat:
                result = playout.turn(sketch)
                continue
            assert playout._draw(sketch)
        move = chance.choice([move for move in game.legal_moves() if move.tile])
        result = playout.lay(sketch, ground.lay_of(position, move))
        game.play(move)
    return result or playout.finish(sketch)


def test_a_chart_does_not_depend_on_what_was_played_before():
    """Or a move would not follow from the seed and the view alone."""
    orders = set()
    for moves in "6-6 6-4@L", "6-6 6-4@R":
        arms = Arms(Rules.named("draw"))
        spot = arms.spot_of(after("draw", ["6-6 1-1", "6-4 2-2"], moves).position.layout)
        orders.add(tuple(lay.move.outward for lay in arms.lays(spot, Tile(6, 4).bit)))
    assert len(orders) == 1
