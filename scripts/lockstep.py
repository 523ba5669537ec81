"""Play random partnership rounds in our engine and in the `dominoes` package at once, and compare every step.

Usage: python scripts/lockstep.py [ROUNDS]

The package deals. Even rounds open with 6-6, like the first of a match, and odd rounds with any tile.
It passes for a player by itself, where we make the pass a move.
"""

import argparse
import random
from collections import Counter

import dominoes

from p2pdomino.rules import PASS, Move, Round, Rules, Tile

RULES = Rules.named("partnership", count="all")


class Difference(Exception):
    pass


def same(what: str, ours: object, theirs: object) -> None:
    if ours != theirs:
        raise Difference(f"{what}: ours {ours}, theirs {theirs}")


def as_ours(peer: dominoes.Game, domino: dominoes.Domino, left: bool) -> Move:
    if not peer.board:
        return Move(domino.first, domino.second)
    touching = peer.board.left_end() if left else peer.board.right_end()
    return Move(touching, domino.first + domino.second - touching, "L" if left else "R")


def compare_round(seed: int, rules: Rules = RULES) -> str:
    """Play one round in both engines. Return how it ended, or raise Difference."""
    random.seed(seed)
    peer = dominoes.Game.new(starting_player=seed // 2 % 4)
    hands = [[Tile(domino.first, domino.second) for domino in hand] for hand in peer.hands]
    if seed % 2:
        game = Round.arranged(rules, hands, starter=peer.turn, number=2)
    else:
        random.seed(seed)  # the same deal again; this time the package finds 6-6 and lays it
        peer = dominoes.Game.new(starting_domino=dominoes.Domino(6, 6))
        game = Round.arranged(rules, hands)
        same("opener", (game.turn, game.legal_moves()), (peer.starting_player, (Move(6, 6),)))
        game.play("6-6")

    while peer.result is None:
        while game.legal_moves() == (PASS,):
            game.play(PASS)
        same("turn", game.turn, peer.turn)
        same("moves so far", len(game.view(None).history), len(peer.moves))
        choices = {as_ours(peer, *valid): valid for valid in peer.valid_moves}
        same("legal moves", set(game.legal_moves()), set(choices))
        move = random.choice(game.legal_moves())
        domino, left = choices[move]
        if not peer.board and domino.first < domino.second:
            domino = domino.inverted()  # our opening tile shows its larger half on the left
            hand = peer.hands[peer.turn]
            hand.draw(domino, hand.play(domino))
        peer.make_move(domino, left)
        game.play(move)
        ends = [end.shows for end in game.view(None).ends]
        same("ends", ends, [peer.board.left_end(), peer.board.right_end()])

    result, points = game.result, peer.result.points
    same("over", result is not None, True)
    same("blocked", result.blocked, not peer.result.won)
    same("scores", result.scores, (max(points, 0), max(-points, 0)) * 2)
    if peer.result.won:
        same("who went out", result.won_by, peer.result.player)
        return "went out"
    return "blocked" if points else "tied"


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description="Compare partnership rounds with the dominoes package.")
    parser.add_argument("rounds", type=int, nargs="?", default=100_000)
    rounds = parser.parse_args(arguments).rounds
    endings: Counter[str] = Counter()
    for seed in range(rounds):
        try:
            endings[compare_round(seed)] += 1
        except Difference as difference:
            print(f"The round with seed {seed} differs in its {difference}")
            return 1
    tally = ", ".join(f"{count:,} {ending}" for ending, count in endings.most_common())
    print(f"No difference in {rounds:,} rounds: {tally}.")
    return 0


if __name__ == "__main__":
    raise SystemExit(main())
