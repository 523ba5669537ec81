"""Rounds for the bots' tests."""

from random import Random

from p2pdomino.rules import GAMES, Match, Round, Rules

HOUSES = [
    ("classic", {"voluntary_draw": False}),
    ("spinner", {"draw": "until_playable", "wild_outward": False, "opening_arms": 4}),
    ("draw", {"voluntary_draw": True, "reserve": 2}),
    ("all-fives", {"teams": True, "target": 30}),
    ("chicken-foot", {"double_blank": 1000}),
    ("mexican-train", {"first_turn": "chain"}),
    ("block", {"hand_size": 1}),
    ("jamaican", {"teams": False}),
]
EVERY_RULES = [Rules.named(game) for game in GAMES] + [Rules.named(game, **house) for game, house in HOUSES]


def after(game, hands, moves="", boneyard="", number=1, **house):
    """An arranged round, after some moves."""
    played = Round.arranged(Rules.named(game, **house), hands, boneyard, number=number)
    for move in moves.split():
        played.play(move)
    return played


def turns(rules, players, seed, rounds=2):
    """Each turn of a match's first rounds, played at random."""
    match, rng = Match(rules, players, seed), Random(seed)
    while not match.over and match.number <= rounds:
        game = match.deal()
        while game.turn is not None:
            yield game
            game.play(rng.choice(game.legal_moves()))
        match.add(game.result)
