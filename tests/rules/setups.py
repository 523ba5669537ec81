"""Setting rounds up in a line or two, and reading them back as text."""

import random

import pytest

from p2pdomino.rules import IllegalMove, Match, Move, Position, Round, Rules, Tile, house_rules
from p2pdomino.rules.description import house_rule
from p2pdomino.rules.play.dealing import opener_among
from p2pdomino.rules.result import calls_of
from p2pdomino.rules.tiles import bits_of, tiles_of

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


def next_round(match, lays, *left, first=0):
    """As `scripted`, but from seat `first`, and with all that the match carries into its next round."""
    tiles = [Move.parse(lay).tile for lay in lays.split()]
    hands = [
        bits_of([*tiles[turn :: len(left)], *map(Tile.parse, rest.split())]) for turn, rest in enumerate(left)
    ]
    hands = hands[-first:] + hands[:-first]
    plan, counts = match.plan(), [hand.bit_count() for hand in hands]
    position = Position(plan, first, opener_among(plan, hands), counts)
    return play(Round(position, hands, tiles_of(plan.bits ^ sum(hands))), lays)


def called(game):
    """Every special win and bonus so far, by name."""
    return list(map(str, calls_of(game.result.awards if game.result else game.view(None).awards)))


def supposed(view, hands, boneyard):
    """The round that a view would be part of if these were all the hands, and the boneyard in order."""
    position, bits = view.position.copy(), [bits_of(hand) for hand in hands]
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


def drained(game):
    """After the draws that end a round in which nothing fits."""
    while game.turn is not None:
        game.play("draw")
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


def seatings(game):
    """Every number of players that the game takes, with partners or without."""
    rules = Rules.named(game)
    return rules.changed(teams=False).players if "teams" in rules.house else rules.players


def usual_players(game):
    """Four, or the nearest that the game takes."""
    return min(Rules.named(game).players, key=lambda players: abs(players - 4))


def random_rules(game, players, rng):
    """Random house rules under which that many can play: any of `seatings`."""
    rules = Rules.named(game)
    if players not in rules.players:
        rules = rules.changed(teams=False)
    for rule in house_rules(Rules.named(game)):
        changed = rules.changed(**{rule.name: rng.choice(house_rule(rules, rule.name).choices)})
        if players in changed.players:
            rules = changed
    return rules


def finish(game, rng):
    while game.turn is not None:
        game.play(rng.choice(game.legal_moves()))
    return game.result


def moments(game, players, rounds):
    """Random rounds under random house rules, before each move and after the last, with their shuffles."""
    for seed in range(rounds):
        rng = random.Random(f"{game} {players} {seed}")
        match = Match(random_rules(game, players, rng), players, seed)
        if seed % 2 and match.rules.rounds != 1:
            match.add(finish(match.deal(), rng))
        if match.over:
            continue
        plan = match.plan()
        order = rng.sample(plan.tiles, len(plan.tiles))
        played = Round.dealt(plan, order, rng.randrange(players) if plan.starter is None else plan.starter)
        yield played, order
        while played.turn is not None:
            played.play(rng.choice(played.legal_moves()))
            yield played, order
