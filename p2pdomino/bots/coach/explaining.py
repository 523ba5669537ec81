"""A move beside one other, in a sentence or two: its reason, and whether that makes much difference."""

from p2pdomino.bots.coach.aftermath import Aftermath
from p2pdomino.bots.coach.reasons import name_of, reasons_for
from p2pdomino.bots.coach.scale import LEAST, Scale, in_words
from p2pdomino.bots.master.search import Gap
from p2pdomino.bots.master.utility import swing
from p2pdomino.i18n import Phrase, phrase, sentences
from p2pdomino.rules import Move, View

# In mistakes: a gap that is always close, and one that is close if it is within the noise.
_CLOSE, _UNCLEAR = 1 / 8, 1 / 2


def explain(view: View, move: Move, other: Move, gap: Gap) -> Phrase:
    """`gap` is how far `move` is ahead, and is negative if it is behind."""
    reason, name = next(reasons_for(view, move, other), None), name_of(other, move)
    mistake, size = Scale.of(swing(view.rules)).mistake, abs(gap.points)
    score = _score_beside(view, move, other)
    if size < max(_CLOSE * mistake, min(gap.noise, _UNCLEAR * mistake)):
        if reason and not score:
            return sentences(reason, phrase("But it is a close call."))
        return sentences(score, phrase("It is about as good as {other}.", other=name))
    ahead = phrase("No one thing decides it, but in the long run it gains {points} points on {other}.")
    behind = phrase("In the long run it loses {points} points to {other}.")
    figure = (ahead if gap.points > 0 else behind).format(points=in_words(max(size, LEAST)), other=name)
    return sentences(score, reason or figure)


def _score_beside(view: View, move: Move, other: Move) -> Phrase | None:
    """A player looks at the points first, so they are mentioned even where they are not the reason."""
    scored, instead = (Aftermath(view, each).scored for each in (move, other))
    if scored < instead:
        return phrase("It passes up {count} point.", "It passes up {count} points.", count=instead - scored)
    both = phrase("Either move scores {count} point.", "Either move scores {count} points.")
    return both.format(count=scored) if scored == instead > 0 else None
