"""What `master` and the review are held to.

    python scripts/bench/coach.py                                   a quick look, with wide intervals
    python scripts/bench/coach.py duel --deals 1000 --game draw     master against strong
    python scripts/bench/coach.py verdicts --deals 100              the levels, reviewed
    python scripts/bench/coach.py luck --deals 1000
    python scripts/bench/coach.py speed

Times are CPU time. Brackets hold 95% intervals. Nothing was tuned on the default seed.
"""

import argparse
import statistics
import time
from random import Random

from p2pdomino.bots import LEVELS, named
from p2pdomino.bots.coach.judging import judge
from p2pdomino.bots.coach.luck import luck_of
from p2pdomino.bots.master.utility import Utility
from p2pdomino.client.practice.review import choices, review
from p2pdomino.node.record.outcome import Outcome
from p2pdomino.rules import GAMES, Match, Round, Rules

MAIN_GAMES = ("partnership", "draw", "all-fives", "spinner")


def played(game, bots, totals=()):
    """The first bot has seat 0 and its partner's, and the second all the others."""
    dealt, team = game.copy(), game.position.team_of(0)
    while game.turn is not None:
        game.play(bots[game.turn not in team](game.view(game.turn)))
    moves = tuple(move for _, move in game.position.log)
    return Outcome(game.position.plan.number, game.result, totals, dealt=dealt, moves=moves)


def deals(game, options):
    rules = Rules.named(game)
    return (Round.deal(rules, min(rules.players), f"{options.seed} {deal}") for deal in range(options.deals))


def estimate(values, digits=2):
    mean, margin = statistics.fmean(values), 1.96 * statistics.stdev(values) / len(values) ** 0.5
    return f"{mean:+.{digits}f} ({mean - margin:+.{digits}f} to {mean + margin:+.{digits}f})"


def duel(game, options):
    """Each deal from both sides. Both have one seed, so where the bots agree the two rounds cancel."""
    master, strong, seconds, leads = named("master", options.seed), named("strong", options.seed), [], []

    def timed(view):
        started = time.process_time()
        move = master(view)
        if len(view.legal_moves) > 1:
            seconds.append(time.process_time() - started)
        return move

    for dealt in deals(game, options):
        lead = Utility(dealt.position.plan, 0).lead
        here, there = (played(dealt.copy(), bots).result for bots in ((timed, strong), (strong, timed)))
        leads.append((lead(here) - lead(there)) / 2)
        if len(leads) % 20 == 0 or len(leads) == options.deals:
            p99 = statistics.quantiles(seconds, n=100, method="inclusive")[-1]
            took = f"{statistics.fmean(seconds):.2f} s a choice, p99 {p99:.2f} s"
            print(f"{game}: {2 * len(leads)} rounds, net points {estimate(leads)}, {took}", flush=True)


def verdicts(game, options):
    for level in LEVELS[1:]:
        bots = named(level, options.seed), named("steady")
        turns = [turn for dealt in deals(game, options) for turn in choices(played(dealt, bots), 0)]
        first, second = ([judge(view, move, seed) for view, move in turns] for seed in (0, 1))
        wrong, again = ([each.grade in ("mistake", "blunder") for each in run] for run in (first, second))
        changed = sum(one != other for one, other in zip(wrong, again, strict=True))
        loss = estimate([each.loss for each in first])
        counts = f"{len(turns)} decisions, loss {loss}, {sum(wrong)} mistakes"
        print(f"{game}, {level}: {counts}, {changed} verdicts changed by another seed", flush=True)


def luck(game, options):
    rng, lucks, leads = Random(options.seed), [], []
    for dealt in deals(game, options):
        outcome = played(dealt, [named("steady")] * 2)
        lucks.append(luck_of(outcome.dealt, outcome.moves, 0, rng))
        leads.append(Utility(dealt.position.plan, 0).lead(outcome.result))
    together = statistics.correlation(lucks, leads)
    print(f"{game}: {len(lucks)} rounds, luck {estimate(lucks)}, correlation with the result {together:.2f}")


def speed(game, options):
    rules = Rules.named(game)
    match, rounds = Match(rules, min(rules.players), options.seed), []
    while not match.over:
        rounds.append(played(match.deal(), [named("steady")] * 2))
        match.add(rounds[-1].result)
    started = time.process_time()
    count = len(review(rounds, 0).decisions)
    print(f"{game}: {len(rounds)} rounds and {count} decisions in {time.process_time() - started:.1f} s")


def main():
    parts = {part.__name__: part for part in (duel, verdicts, luck, speed)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("part", nargs="?", choices=parts, help="default: all")
    parser.add_argument("--game", action="append", choices=GAMES, help=f"default: {', '.join(MAIN_GAMES)}")
    parser.add_argument("--deals", type=int, default=3)
    parser.add_argument("--seed", type=int, default=40961)
    options = parser.parse_args()
    for name in [options.part] if options.part else parts:
        for game in options.game or MAIN_GAMES:
            parts[name](game, options)


if __name__ == "__main__":
    main()
