"""Holds an arena and a tournament on a local Dask cluster, and checks that the reports are as without one.

Dask is installed into build/, unless it can be imported already. Its processes listen on loopback only.
"""

from measuring import install, scratch_home

from p2pdomino import arena, tournament

BOT = """
import random
dice = random.Random(1)

def whim(view):
    return random.choice([dice.choice(view.legal_moves), view.legal_moves[0]])
"""


def main() -> None:
    install("distributed", "dask[distributed]")
    from distributed import Client, LocalCluster

    with (
        scratch_home() as home,
        LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as cluster,
        Client(cluster) as client,
    ):
        (home / "bot.py").write_text(BOT)
        for contest, bots, terms in (
            (arena, ["steady", f"{home / 'bot.py'}:whim"], {"deals": 24}),
            (arena, ["steady", "random"], {"deals": 300, "until_decided": True}),
            (tournament, ["steady", "easy", "random"], {"matches": 6}),
        ):
            report = contest("draw", bots, executor=client.get_executor(), **terms)
            if report != contest("draw", bots, **terms):
                raise SystemExit(f"On Dask, this came out differently:\n{report}")
            print(f"{contest.__name__} with {terms}: the same on Dask, after {report.deals} deals")


if __name__ == "__main__":
    main()
