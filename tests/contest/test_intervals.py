import math
import random
import statistics

import pytest

from p2pdomino.contest.intervals import Sums, anytime_valid, student_t
from p2pdomino.contest.tally import BotStats, RunningResults

PRINTED = {1: 12.706, 2: 4.303, 3: 3.182, 9: 2.262, 10: 2.228, 15: 2.131, 20: 2.086, 30: 2.042, 60: 2.000}


@pytest.mark.parametrize(("freedom", "t"), [*PRINTED.items(), (120, 1.980), (1000, 1.962), (10**6, 1.960)])
def test_students_t_is_as_in_the_printed_tables(freedom, t):
    assert student_t(freedom + 1) == pytest.approx(t, abs=0.0005)


def test_students_t_covers_95_percent_by_the_exact_distribution():
    """Abramowitz and Stegun, 26.7.3 and 26.7.4."""
    for freedom in range(1, 200):
        angle = math.atan(student_t(freedom + 1) / math.sqrt(freedom))
        total, term = 0, math.cos(angle) ** (freedom % 2)
        for power in range(freedom % 2, freedom - 1, 2):
            total += term
            term *= math.cos(angle) ** 2 * (power + 1) / (power + 2)
        covered = 2 / math.pi * (angle + math.sin(angle) * total) if freedom % 2 else math.sin(angle) * total
        assert covered == pytest.approx(0.95, abs=2e-6)


def test_points_have_students_interval_and_wins_have_wilsons():
    points, tally = [3, 9, 4, 0, 12, 7, 7, 1, 5, 2], RunningResults("bot", 1, 1, student_t)
    for score in points:
        tally.add(BotStats(won=1, points=score, seconds=[0.001] * 19 + [0.5 if score > 8 else 0.001]))
    standing = tally.standing()
    margin = 2.262 * statistics.stdev(points) / 10**0.5
    assert (standing.points.low, standing.points.high) == pytest.approx((5 - margin, 5 + margin), abs=0.005)
    assert (standing.won.low, standing.won.high) == pytest.approx((0.7225, 1), abs=0.0001)
    assert (standing.move_seconds, standing.move_seconds_p99) == pytest.approx((0.00599, 0.001))


def test_one_observation_gives_no_interval():
    sums = Sums()
    sums.add(3)
    assert (sums.mean(1, student_t).low, sums.mean(1, anytime_valid).high) == (-math.inf, math.inf)


@pytest.mark.parametrize(
    ("critical_value", "least", "most"), [(anytime_valid, 0.005, 0.05), (student_t, 0.25, 1)]
)
def test_only_the_sequential_interval_bears_a_look_after_every_deal(critical_value, least, most):
    def ever_misses():
        sums = Sums()
        for _ in range(150):
            sums.add(rng.choice((-1, 1)) * rng.choice((0, 0, 3, 8, 20, 45)) + rng.randint(-2, 2))
            lead = sums.mean(1, critical_value)
            if not lead.low <= 0 <= lead.high:
                return True
        return False

    rng = random.Random(1)
    assert least <= statistics.fmean(ever_misses() for _ in range(300)) <= most
