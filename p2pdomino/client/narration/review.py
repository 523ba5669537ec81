"""A review, in sentences."""

from collections import Counter
from typing import TYPE_CHECKING, Final

from p2pdomino.client.narration import moves, reports
from p2pdomino.client.narration.commands import COMMANDS
from p2pdomino.client.narration.perspective import Perspective
from p2pdomino.i18n import Phrase, joined, phrase, sentences

if TYPE_CHECKING:
    from p2pdomino.bots.coach.judging import Decision
    from p2pdomino.client.practice.review import Review

WORKING: Final = phrase("Reviewing the match…")
NOT_YET: Final = phrase("A review needs a seat in a match that is over.")
NO_ROUND: Final = phrase("No round of this match was finished, so there is nothing to review.")
PLAY_ON: Final = phrase("play on from here", context="key")
REVIEW: Final = phrase("review", context="key")
NEXT: Final = phrase("next", context="button")
CLOSE: Final = phrase("close", context="key")
NO_SUCH_MOMENT: Final = phrase("There is no such moment to play on from.")
BACK_AT_REVIEW: Final = phrase("You are back at the review.")
ONLY_IN_PRACTICE: Final = phrase("Moves can be taken back only in practice and in lessons.")
NO_LESSON_NOW: Final = phrase("Lessons are for before and after a match.")
ONLY_REVIEW: Final = phrase("This match is over, and can only be reviewed.")
PRACTICE: Final = phrase("practice", context="kind of table")
ASK: Final = phrase("Review your play"), phrase("Where you gave points away, and how lucky you were.")
TAKE_BACK: Final = phrase("take back", context="key"), phrase("Go back to your last choice.")
STOP: Final = phrase("Stop practising"), phrase("Nothing is lost.")
AFTER_MATCH: Final = phrase("Type {review} to see where you gave points away.").format(**COMMANDS)
IN_PRACTICE: Final = phrase("Type {undo} to take a move back, {hint} for a hint, or {quit} to stop.").format(
    **COMMANDS
)
IN_REVIEW: Final = phrase("Type {practice} 1 to play on from the first of these, or {quit}.").format(
    **COMMANDS
)
TO_QUIT: Final = phrase("Type {quit} to leave.").format(**COMMANDS)
IN_REPLAY: Final = phrase("Type {practice} to play on from here against bots.").format(**COMMANDS)
_THEN = {
    "again": phrase("{button} starts again from the same moment."),
    "next": phrase("{button} goes on with the lesson."),
    "end": phrase("That was the whole lesson. {button} ends it."),
}
_GRADES = {
    "mistake": phrase("Round {number}, move {move}: a mistake that cost about {points} points."),
    "blunder": phrase("Round {number}, move {move}: a blunder that cost about {points} points."),
}


def title(name: str) -> Phrase:
    return phrase("Review for {name}", name=name)


def tenths(value: float) -> Phrase:
    whole, tenth = f"{abs(value):.1f}".split(".")
    return phrase("{whole}.{tenth}", context="a decimal number", whole=whole, tenth=tenth)


def summary(review: "Review") -> list[Phrase]:
    """Skill, and then luck."""
    good = phrase("Luck: your tiles were worth about {points} points more than usual.")
    bad = phrase("Luck: your tiles were worth about {points} points less than usual.")
    luck = (good if review.luck >= 0 else bad).format(points=tenths(review.luck))
    if not review.decisions:
        return [phrase("You never had a real choice."), luck]
    count = Counter(decision.grade for decision in review.decisions)
    tally = phrase(
        "Your decisions: best {best}, fine {fine}, mistakes {mistakes}, blunders {blunders}.",
        best=count["best"],
        fine=count["fine"],
        mistakes=count["mistake"],
        blunders=count["blunder"],
    )
    skill = phrase(
        "Skill: you gave away about {points} points, or {each} a decision.",
        points=tenths(review.given_away),
        each=tenths(review.loss),
    )
    fair = phrase("Each decision is judged only by what you could know then.")
    return [tally, skill, luck, fair if review.moments else phrase("No clear mistakes. Well played!")]


def heading(moment: "Decision") -> Phrase:
    view = moment.view
    return _GRADES[moment.grade].format(
        number=view.number, move=len(view.history) + 1, points=tenths(moment.loss)
    )


def advice(moment: "Decision", perspective: Perspective) -> Phrase:
    told = phrase("You chose: {move}. Better: {best}.")
    return sentences(
        told.format(
            move=perspective.way(moment.move, moment.view), best=perspective.way(moment.best, moment.view)
        ),
        moment.reason,
    )


def whole(review: "Review", perspective: Perspective) -> list[Phrase]:
    """For a face that draws no table."""
    told = summary(review)
    for number, moment in enumerate(review.moments, 1):
        told += [
            joined((number, heading(moment)), ". "),
            sentences(moves.ends(moment.view, perspective), reports.hand(moment.view.hand, perspective)),
            advice(moment, perspective),
        ]
    return told


def progress(share: float) -> Phrase:
    return phrase("{percent}% done.", percent=25 * int(4 * share))


def onward(perspective: Perspective, *, more: bool) -> Phrase:
    told = phrase("{button} shows the next moment.") if more else phrase("{button} closes the review.")
    return told.format(button=perspective.button)


def after_practice(then: str, perspective: Perspective) -> Phrase:
    return _THEN[then].format(button=perspective.button)
