"""Learn `master`'s rollout policy by self-play, and write it to p2pdomino/bots/master/weights.json.

    python scripts/train_master.py                  every game, in about a quarter of an hour of one core
    python scripts/train_master.py draw spinner     only these

This is policy iteration. In each generation the policy plays itself. At some choices several lays are each
played out on the true deal, and least squares finds the weights that best explain the differences in points.
The same seed gives the same weights. It needs numpy, which the tests' dependencies bring.
"""

import argparse
import json
import os
from pathlib import Path
from random import Random

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
import numpy as np

from p2pdomino.bots.master import policy as policy_module
from p2pdomino.bots.master.policy import MODELS, PHASES, Policy, Rollout, SuitMemory, phase_of
from p2pdomino.bots.master.utility import Utility
from p2pdomino.rules import GAMES, Round, Rules

FILE = Path(policy_module.__file__).with_name("weights.json")
ROUNDS = {"partnership": 12_000, "draw": 14_000, "all-fives": 5_000, "spinner": 16_000, "chicken-foot": 3_000}
USUAL_ROUNDS = 2_500
GENERATIONS = (0.1, 0.2, 0.3, 0.4)  # each one's share of the rounds
DECAY = 0.6  # how much a generation's evidence counts in the next
TRIED, STUDIED, EPSILON = (
    3,
    0.5,
    0.05,
)  # lays at a choice; the share of choices studied; of lays made by chance
RIDGE_ALWAYS, RIDGE_PHASE = 10, 300  # ridge penalties, in choices


def self_play(policy, rules, players, rng):
    """One round: for each lay that was tried, its phase, features and lead."""
    game, memory, model = (
        Round.deal(rules, players, rng.getrandbits(60)),
        SuitMemory(players),
        policy.model,
    )
    while game.turn is not None and not game.position.layout.ends:
        move = rng.choice(game.legal_moves())
        memory.note(game.position, move)
        game.play(move)
    if game.turn is None:
        return
    position = game.position
    rest = [tile.bit for tile in game.boneyard]
    state, result = memory.fast_state(position, model).dealt(game.hand_bits, rest), None
    rollouts = [Rollout(policy, position, seat) for seat in range(players)]
    utility = [Utility(position.plan, seat) for seat in range(players)]
    while result is None:
        seat = state.turn
        hand, rollout = state.hands[seat], rollouts[seat]
        lays = model.lays(state.board, hand & state.board.fits)
        if len(lays) > 1 and rng.random() < STUDIED:
            values = policy.evaluate(state, hand, lays)
            ranked = [lay for _, _, lay in sorted(zip(values, range(len(lays)), lays, strict=True))]
            tried = ranked[1 - TRIED :] + rng.sample(ranked[: 1 - TRIED], len(lays) >= TRIED)
            rng.shuffle(state.rest)
            leads = []
            for lay in tried:
                clone = state.dealt(state.hands, state.rest)
                leads.append(utility[seat].lead(rollout.lay(clone, lay) or rollout.finish(clone)))
            yield phase_of(state), model.features(state, hand, tried), leads
        explores = lays and rng.random() < EPSILON
        result = rollout.lay(state, rng.choice(lays)) if explores else rollout.turn(state)


def normal_equations(choices):
    """Of least squares, with each choice centred on its own mean."""
    sizes = np.array([len(leads) for _, _, leads in choices])
    rows = np.array(
        [(*row, lead) for _, features, leads in choices for row, lead in zip(features, leads, strict=True)]
    )
    rows -= np.repeat(np.add.reduceat(rows, np.cumsum(sizes) - sizes) / sizes[:, None], sizes, axis=0)
    phases = np.repeat([phase for phase, _, _ in choices], sizes)[:, None]
    features = np.hstack([rows[:, :-1], *(rows[:, :-1] * (phases >> at & 1) for at in range(len(PHASES)))])
    return features.T @ features, features.T @ rows[:, -1]


def train(game, seed, scale):
    rules = Rules.named(game)
    model, rng = MODELS[type(rules.parts.shape)](rules), Random(f"{seed} {game}")
    width, players = len(model.FEATURES), min(rules.players)
    weights = np.zeros((1 + len(PHASES), width))
    weights[0, 0] = 1  # the first generation lays its heaviest tile
    ridge = np.diag([RIDGE_ALWAYS] * width + [RIDGE_PHASE] * width * len(PHASES))
    squares = products = 0
    for share in GENERATIONS:
        policy = Policy(model, weights.tolist())
        rounds = max(1, round(share * scale * ROUNDS.get(game, USUAL_ROUNDS)))
        more = normal_equations(
            [choice for _ in range(rounds) for choice in self_play(policy, rules, players, rng)]
        )
        squares, products = DECAY * squares + more[0], DECAY * products + more[1]
        weights = np.linalg.solve(squares + ridge, products).reshape(weights.shape).round(3) + 0.0
    return weights.tolist()


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("games", nargs="*")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--scale", type=float, default=1, help="times as many rounds")
    options = parser.parse_args()
    for game in options.games or [game for game in GAMES if type(Rules.named(game)._parts.shape) in MODELS]:
        rows = train(game, options.seed, options.scale)
        games = sorted((json.loads(FILE.read_bytes()) | {game: rows}).items())
        blocks = (f'"{name}": [\n' + ",\n".join(map(json.dumps, rows)) + "\n]" for name, rows in games)
        FILE.write_text("{\n" + ",\n".join(blocks) + "\n}\n", encoding="utf-8")
        print(game, flush=True)


if __name__ == "__main__":
    main()
