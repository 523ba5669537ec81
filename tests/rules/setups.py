"""Setting rounds up in a line or two, and reading them back as text."""

import pytest

from p2pdomino.rules import IllegalMove, Match, Move, Round, Rules, house_rules
from p2pdomino.rules.tiles import bits_of

# Ten tiles that use every 6 and leave a 6 at both ends.
SIXES_GONE = "6-6 6-0@R 0-1@R 1-6@R 6-2@R 2-3@R 3-6@R 6-4@R 4-5@R 5-6@R"


def arranged(game, *hands, moves="", boneyard="", starter=0, number=1, totals=None, **house):
    """A round with these hands, after these moves."""
    return play(Round.arranged(Rules.named(game, **house), hands, boneyard, starter, number, totals), moves)


def scripted(game, lays, *left, **options):
    """A round in which the seats lay these tiles in turn, from seat 0, and are `left` with the others."""
    tiles = [str(Move.parse(lay).tile) for lay in lays.split()]
    hands = [" ".join([*tiles[seat :: len(left)], rest]) for seat, rest in enumerate(left)]
    return arranged(game, *hands, moves=lays, **options)


def supposed(view, hands, boneyard):
    """The round that a view would be part of if these were all the hands, and the boneyard in order."""
    position, bits = view._position.copy(), [bits_of(hand) for hand in hands]
    assert [hand.bit_count() for hand in bits] == position.counts
    assert (len(boneyard), sum(bits) + bits_of(boneyard)) == (position.boneyard, position.unplayed)
    return Round(position, bits, tuple(boneyard), view.drawn)


def all_but(game, *named):
    """The rest of the set. In a hand, it leaves the boneyard empty."""
    taken = {Move.parse(text).tile for text in " ".join(named).split()}
    return " ".join(str(tile) for tile in Rules.named(game).tiles if tile not in taken)


def play(game, moves):
    for move in moves.split():
        game.play(move)
    return game


def legal(game):
    return {str(move) for move in game.legal_moves()}


def ends(game):
    return " ".join(sorted(f"{end.name}={end.shows}" for end in game.view(None).ends))


def refusal(game, move):
    """The IllegalMove that a move raises, having checked that it changed nothing."""
    before = [game.view(seat) for seat in range(game.position.players)], game.legal_moves()
    with pytest.raises(IllegalMove) as caught:
        game.play(move)
    assert ([game.view(seat) for seat in range(game.position.players)], game.legal_moves()) == before
    return caught.value


def match_after(*rounds):
    """A match whose first rounds were these."""
    view = rounds[0].view(None)
    match = Match(view.rules, view.players, seed=1)
    for game in rounds:
        match.add(game.result)
    return match


def hand_sizes(game, **house):
    rules = Rules.named(game, **house)
    return {players: Round.deal(rules, players, seed=1).view(None).counts[-1] for players in rules.players}


def random_rules(game, players, chance):
    """Random house rules under which that many can play."""
    rules = Rules.named(game)
    for place in range(len(house_rules(rules))):
        rule = house_rules(rules)[place]
        changed = rules.changed(**{rule.name: chance.choice(rule.choices)})
        if players in changed.players:
            rules = changed
    return rules


def finish(game, chance):
    while game.turn is not None:
        game.play(chance.choice(game.legal_moves()))
    return game.result
