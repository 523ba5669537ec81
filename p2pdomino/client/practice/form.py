"""How soundly this user has played lately, for the chart in `stats`."""

from p2pdomino.bots.coach.judging import looks_sound
from p2pdomino.client.practice.review import choices, rounds_of
from p2pdomino.errors import DominoError
from p2pdomino.store.past_match import final_state
from p2pdomino.store.results import MyResult, Results

Form = list[tuple[MyResult, float | None]]
"""Each charted match, with the share of its choices that look sound."""
_CHARTED = 20  # the newest matches; each is checked in full, which takes a moment


def form(results: Results) -> Form:
    return [(each, _soundness(each)) for each in results.matches[-_CHARTED:]]


def _soundness(mine: MyResult) -> float | None:
    """The share of the seat's choices that the move evaluator finds sound. None if it had none."""
    try:
        rounds = rounds_of(final_state(mine.match.path).outcomes, mine.seat)
    except DominoError:
        return None
    verdicts = [looks_sound(view, move) for played in rounds for view, move in choices(played, mine.seat)]
    return sum(verdicts) / len(verdicts) if verdicts else None
