"""A review, in sentences."""

from collections import Counter
from typing import TYPE_CHECKING, Final

from p2pdomino.phrases import Phrase, joined, phrase, sentences, template
from p2pdomino.words import moves, reports
from p2pdomino.words.commands import COMMANDS
from p2pdomino.words.voice import Voice

if TYPE_CHECKING:
    from p2pdomino.coach.judging import Decision
    from p2pdomino.coach.review import Review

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
AFTER_MATCH: Final = template("Type {review} to see where you gave points away.")(**COMMANDS)
IN_PRACTICE: Final = template("Type {undo} to take a move back, {hint} for a hint, or {quit} to stop.")(
    **COMMANDS
)
IN_REVIEW: Final = template("Type {practice} 1 to play on from the first of these, or {quit}.")(**COMMANDS)
TO_QUIT: Final = template("Type {quit} to leave.")(**COMMANDS)
IN_REPLAY: Final = template("Type {practice} to play on from here against bots.")(**COMMANDS)
_THEN = {
    "again": template("{button} starts again from the same moment."),
    "next": template("{button} goes on with the lesson."),
    "end": template("That was the whole lesson. {button} ends it."),
}
_GRADES = {
    "mistake": template("Round {number}, move {move}: a mistake that cost about {points} points."),
    "blunder": template("Round {number}, move {move}: a blunder that cost about {points} points."),
}


def title(name: str) -> Phrase:
    return template("Review for {name}")(name=name)


def tenths(value: float) -> Phrase:
    whole, tenth = f"{abs(value):.1f}".split(".")
    return template("{whole}.{tenth}", context="a decimal number")(whole=whole, tenth=tenth)


def summary(review: "Review") -> list[Phrase]:
    """Skill, and then luck."""
    good = template("Luck: your tiles were worth about {points} points more than usual.")
    bad = template("Luck: your tiles were worth about {points} points less than usual.")
    luck = (good if review.luck >= 0 else bad)(points=tenths(review.luck))
    if not review.decisions:
        return [phrase("You never had a real choice."), luck]
    count = Counter(decision.grade for decision in review.decisions)
    tally = template("Your decisions: best {best}, fine {fine}, mistakes {mistakes}, blunders {blunders}.")(
        best=count["best"], fine=count["fine"], mistakes=count["mistake"], blunders=count["blunder"]
    )
    skill = template("Skill: you gave away about {points} points, or {each} a decision.")(
        points=tenths(review.given_away), each=tenths(review.loss)
    )
    fair = phrase("Each decision is judged only by what you could know then.")
    return [tally, skill, luck, fair if review.moments else phrase("No clear mistakes. Well played!")]


def heading(moment: "Decision") -> Phrase:
    view = moment.view
    return _GRADES[moment.grade](number=view.number, move=len(view.history) + 1, points=tenths(moment.loss))


def advice(moment: "Decision", voice: Voice) -> Phrase:
    told = template("You chose: {move}. Better: {best}.")
    return sentences(
        told(move=voice.way(moment.move, moment.view), best=voice.way(moment.best, moment.view)),
        moment.reason,
    )


def whole(review: "Review", voice: Voice) -> list[Phrase]:
    """For a face that draws no table."""
    told = summary(review)
    for number, moment in enumerate(review.moments, 1):
        told += [
            joined((number, heading(moment)), ". "),
            sentences(moves.ends(moment.view, voice), reports.hand(moment.view.hand, voice)),
            advice(moment, voice),
        ]
    return told


def progress(share: float) -> Phrase:
    return template("{percent}% done.")(percent=25 * int(4 * share))


def onward(voice: Voice, *, more: bool) -> Phrase:
    told = template("{button} shows the next moment.") if more else template("{button} closes the review.")
    return told(button=voice.button)


def after_practice(then: str, voice: Voice) -> Phrase:
    return _THEN[then](button=voice.button)
