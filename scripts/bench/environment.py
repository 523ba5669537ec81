"""Steps a second of the PettingZoo environment, beside OpenSpiel's two games of dominoes.

On both sides a step makes the mover's observation as an array, and its mask or list of legal actions, and
plays a random one. Dealing is timed, but is no step. Each figure is the best CPU time of five runs.
OpenSpiel is installed into build/, unless it can be imported already.
"""

import random
import time
from collections.abc import Callable

from measuring import install

from p2pdomino.pettingzoo import env

ROUNDS, RUNS = 200, 5
PEERS = {"python_block_dominoes": ("block", 2), "python_team_dominoes": ("partnership", 4)}


def ours(game: str, players: int) -> Callable[[random.Random], int]:
    table = env(game, players)
    table.reset(seed=0)

    def play(rng: random.Random) -> int:
        table.reset()
        steps = 0
        for _ in table.agent_iter():
            seen, _, over, _, _ = table.last()
            if over:
                break  # as on the other side, where the end is not stepped through
            table.step(rng.choice(seen["action_mask"].nonzero()[0].tolist()))
            steps += 1
        return steps

    return play


def theirs(name: str) -> Callable[[random.Random], int]:
    import pyspiel
    from open_spiel.python import games  # noqa: F401 (it registers them)
    from open_spiel.python.observation import make_observation

    game = pyspiel.load_game(name)
    observer = make_observation(game)  # Its fastest way: one array, filled in place.

    def play(rng: random.Random) -> int:
        state, steps = game.new_initial_state(), 0
        while not state.is_terminal():
            if state.is_chance_node():
                state.apply_action(rng.choice(state.chance_outcomes())[0])
            else:
                observer.set_from(state, state.current_player())
                state.apply_action(rng.choice(state.legal_actions()))
                steps += 1
        return steps

    return play


def rates(play: Callable[[random.Random], int]) -> tuple[float, float]:
    started = time.process_time()
    steps = sum(map(play, [random.Random(0)] * ROUNDS))
    seconds = time.process_time() - started
    return steps / seconds, ROUNDS / seconds


def main() -> None:
    install("pyspiel", "open_spiel")
    for name, (game, players) in PEERS.items():
        sides = ours(game, players), theirs(name)
        runs = [list(map(rates, sides)) for _ in range(RUNS)]
        (steps, rounds), (peer_steps, peer_rounds) = map(max, zip(*runs, strict=True))
        print(
            f"{game}: {steps:,.0f} steps a second; {name}: {peer_steps:,.0f}: {steps / peer_steps:.1f} times."
            f" In rounds, {rounds / peer_rounds:.1f} times"
        )
    for game, players in (("spinner", 4), ("mexican-train", 4)):
        print(f"{game}: {rates(ours(game, players))[0]:,.0f} steps a second")


if __name__ == "__main__":
    main()
