"""How often the arena calls two copies of one bot different. It should be at most about 5%.

Usage: python scripts/false_alarms.py [COMPARISONS]

The copies have seeds of their own, so they play differently and are equally strong.
"""

import sys

from p2pdomino import arena

TRIALS = (
    {"deals": 100},
    {"deals": 300, "until_decided": True},
    {"matches": 30},
    {"matches": 40, "until_decided": True},
)


def main(comparisons: int = 200) -> None:
    for terms in TRIALS:
        game = "classic" if "matches" in terms else "block"
        reports = (arena(game, ["random", "random"], seed=seed, **terms) for seed in range(comparisons))
        alarms = sum(report.strongest is not None for report in reports)
        print(f"{game}, {terms}: {alarms} of {comparisons}, {alarms / comparisons:.1%}", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
