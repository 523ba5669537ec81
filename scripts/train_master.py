"""Learn `master`'s instinct by self-play, and write it to p2pdomino/bots/master/weights.json.

    python scripts/train_master.py                  every game, in about a quarter of an hour of one core
    python scripts/train_master.py draw spinner     only these

This is policy iteration. In each generation the instinct plays itself. At some choices several lays are each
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

from p2pdomino.bots.master import policy as learnt
from p2pdomino.bots.master.policy import GROUNDS, PHASES, Memory, Playout, Policy, phase_of
from p2pdomino.bots.master.stakes import Stakes
from p2pdomino.rules import GAMES, Round, Rules

FILE = Path(learnt.__file__).with_name("weights.json")
ROUNDS = {"partnership": 12_000, "draw": 14_000, "all-fives": 5_000, "spinner": 16_000, "chicken-foot": 3_000}
USUAL_ROUNDS = 2_500
GENERATIONS = (0.1, 0.2, 0.3, 0.4)  # each one's share of the rounds
KEPT = 0.6  # how much a generation's evidence counts in the next
TRIED, STUDIED, WHIM = 3, 0.5, 0.05  # lays at a choice; the share of choices studied; of lays made by chance
DOUBT_ALWAYS, DOUBT_PHASE = 10, 300  # ridge penalties, in choices


def study(instinct, rules, players, chance):
    """One round: for each lay that was tried, its phase, traits and lead, less the average of its choice."""
    game, memory, ground = (
        Round.deal(rules, players, chance.getrandbits(60)),
        Memory(players),
        instinct.ground,
    )
    while game.turn is not None and not game.position.layout.ends:
        move = chance.choice(game.legal_moves())
        memory.note(game.position, move)
        game.play(move)
    if game.turn is None:
        return
    position = game.position
    rest = [tile.bit for tile in game.boneyard]
    sketch, result = memory.sketch(position, ground).dealt(game.hand_bits, rest), None
    playouts = [Playout(instinct, position, seat) for seat in range(players)]
    stakes = [Stakes(position.plan, seat) for seat in range(players)]
    while result is None:
        seat = sketch.turn
        hand, playout = sketch.hands[seat], playouts[seat]
        lays = ground.lays(sketch.spot, hand & sketch.spot.fits)
        if len(lays) > 1 and chance.random() < STUDIED:
            worths = instinct.glance(sketch, hand, lays)
            ranked = [lay for _, _, lay in sorted(zip(worths, range(len(lays)), lays, strict=True))]
            tried = ranked[1 - TRIED :] + chance.sample(ranked[: 1 - TRIED], len(lays) >= TRIED)
            chance.shuffle(sketch.rest)
            leads = []
            for lay in tried:
                twin = sketch.dealt(sketch.hands, sketch.rest)
                leads.append(stakes[seat].lead(playout.lay(twin, lay) or playout.finish(twin)))
            yield phase_of(sketch), ground.traits(sketch, hand, tried), leads
        whim = lays and chance.random() < WHIM
        result = playout.lay(sketch, chance.choice(lays)) if whim else playout.turn(sketch)


def evidence(choices):
    """The normal equations of some choices."""
    sizes = np.array([len(leads) for _, _, leads in choices])
    rows = np.array(
        [(*row, lead) for _, traits, leads in choices for row, lead in zip(traits, leads, strict=True)]
    )
    rows -= np.repeat(np.add.reduceat(rows, np.cumsum(sizes) - sizes) / sizes[:, None], sizes, axis=0)
    phases = np.repeat([phase for phase, _, _ in choices], sizes)[:, None]
    traits = np.hstack([rows[:, :-1], *(rows[:, :-1] * (phases >> at & 1) for at in range(len(PHASES)))])
    return traits.T @ traits, traits.T @ rows[:, -1]


def train(game, seed, scale):
    rules = Rules.named(game)
    ground, chance = GROUNDS[type(rules.parts.shape)](rules), Random(f"{seed} {game}")
    width, players = len(ground.TRAITS), min(rules.players)
    weights = np.zeros((1 + len(PHASES), width))
    weights[0, 0] = 1  # the first generation lays its heaviest tile
    doubt = np.diag([DOUBT_ALWAYS] * width + [DOUBT_PHASE] * width * len(PHASES))
    squares = products = 0
    for share in GENERATIONS:
        instinct = Policy(ground, weights.tolist())
        rounds = max(1, round(share * scale * ROUNDS.get(game, USUAL_ROUNDS)))
        more = evidence([choice for _ in range(rounds) for choice in study(instinct, rules, players, chance)])
        squares, products = KEPT * squares + more[0], KEPT * products + more[1]
        weights = np.linalg.solve(squares + doubt, products).reshape(weights.shape).round(3) + 0.0
    return weights.tolist()


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("games", nargs="*")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--scale", type=float, default=1, help="times as many rounds")
    options = parser.parse_args()
    for game in options.games or [game for game in GAMES if type(Rules.named(game)._parts.shape) in GROUNDS]:
        rows = train(game, options.seed, options.scale)
        games = sorted((json.loads(FILE.read_bytes()) | {game: rows}).items())
        blocks = (f'"{name}": [\n' + ",\n".join(map(json.dumps, rows)) + "\n]" for name, rows in games)
        FILE.write_text("{\n" + ",\n".join(blocks) + "\n}\n", encoding="utf-8")
        print(game, flush=True)


if __name__ == "__main__":
    main()
