import math

import pytest

from p2pdomino import BadInput, arena, tournament


def test_ratings_put_the_levels_in_order_and_follow_elos_curve():
    report = tournament("classic", ["random", "steady", "easy"], deals=60)
    best, _, worst = report.standings
    assert [rated.bot for rated in report.standings] == ["steady", "easy", "random"]
    assert best.rating.low > worst.rating.high
    assert sum(rated.rating.value for rated in report.standings) == pytest.approx(0, abs=1e-6)
    (share,) = (
        each.ahead.mean for each in report.pairings if (each.bot, each.against) == ("steady", "random")
    )
    assert 1 / (1 + 10 ** ((worst.rating.value - best.rating.value) / 400)) == pytest.approx(share, abs=0.06)
    assert [line.split()[:2] for line in str(report).splitlines()[3:6]] == [
        ["1", "steady"],
        ["2", "easy"],
        ["3", "random"],
    ]


def test_each_pairing_is_the_arena_of_its_seed():
    report = tournament("block", ["random", "easy", "easy"], deals=5, seed=4)
    assert (report.deals, len(report.pairings)) == (15, 6)
    pairing = report.pairings[2]
    assert (pairing.bot, pairing.against) == ("random", "easy #2")
    assert arena("block", ["random", "easy"], deals=5, seed=pairing.seed).standings[0].lead == pairing.lead


def test_a_clean_sweep_has_a_finite_rating():
    winner, loser = tournament("classic", ["random", "steady"], matches=2).standings
    assert winner.bot == "steady" and math.isfinite(winner.rating.high) and loser.rating.value < 0


def test_the_report_so_far_rates_the_bots_that_have_all_met():
    reports = []
    tournament("block", ["random", "easy", "steady", "random"], deals=1, progress=reports.append)
    assert [len(report.standings) for report in reports] == [2, 2, 3, 3, 3, 4]


def test_a_mistake_in_the_last_bot_is_found_before_anybody_plays():
    with pytest.raises(BadInput, match=r"nowhere\.py cannot be read"):
        tournament("block", ["random", "easy", "nowhere.py:bot"], progress=pytest.fail)
