"""The engine's speed in CPU time: random rounds, beside the `dominoes` package.

Usage: python scripts/bench/engine.py [--rounds N] [--repeats N]

Both sides deal a round, pick each move with `random.choice` and count the result. The runs take turns, and
each figure is the best of its repeats, so that a busy machine slows neither side more than the other.
"""

import argparse
import random
import time
from collections.abc import Callable
from functools import partial

import dominoes

from p2pdomino.rules import GAMES, Round, Rules

PLAYERS = 4
PEER = "dominoes package"


def our_rounds(rules: Rules, rounds: int) -> int:
    choose, moves = random.Random(1).choice, 0
    for seed in range(rounds):
        game = Round.deal(rules, PLAYERS, seed)
        while game.turn is not None:
            game.play(choose(game.legal_moves()))
            moves += 1
        assert game.result is not None
    return moves


def peer_rounds(rounds: int) -> int:
    random.seed(1)
    choose, moves = random.Random(1).choice, 0
    for _ in range(rounds):
        game = dominoes.Game.new(starting_domino=dominoes.Domino(6, 6))
        while game.result is None:
            game.make_move(*choose(game.valid_moves))
        moves += len(game.moves)
    return moves


def measure(
    runs: dict[str, Callable[[int], int]], rounds: int, repeats: int
) -> dict[str, tuple[float, float]]:
    """Rounds a second and moves a second for each run."""
    best = dict.fromkeys(runs, (0.0, 0.0))
    for _ in range(repeats):
        for name, run in runs.items():
            started = time.process_time()
            moves = run(rounds)
            seconds = time.process_time() - started
            best[name] = max(best[name], (rounds / seconds, moves / seconds))
    return best


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description="Measure the engine beside the dominoes package.")
    parser.add_argument("--rounds", type=int, default=500, help="rounds in each run")
    parser.add_argument("--repeats", type=int, default=7)
    options = parser.parse_args(arguments)

    runs = {PEER: peer_rounds} | {game: partial(our_rounds, Rules.named(game)) for game in GAMES}
    speeds = measure(runs, options.rounds, options.repeats)
    ours, peer = speeds["partnership"], speeds.pop(PEER)
    print(f"Random partnership rounds a second: {ours[0]:,.0f}, and {peer[0]:,.0f} for the {PEER}")
    print(f"Ratio: {ours[0] / peer[0]:.2f} (target: at least 2, aim 5)\n")
    print(f"{f'{PLAYERS} players':<14}{'rounds/s':>10}{'moves/s':>11}  over partnership's (target: 0.33)")
    for game, (rounds, moves) in speeds.items():
        print(f"{game:<14}{rounds:>10,.0f}{moves:>11,.0f}  {moves / ours[1]:.2f}")


if __name__ == "__main__":
    main()
