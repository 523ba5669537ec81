"""Your results, as lines of text: two tables and a chart."""

from collections import Counter
from collections.abc import Iterator, Sequence

from wcwidth import wcswidth

from p2pdomino.client.narration.matches import game_title
from p2pdomino.client.narration.table import level_name
from p2pdomino.i18n import Phrase, Text, all_of, one_of, phrase
from p2pdomino.i18n.translator import Translator
from p2pdomino.i18n.values import quoted
from p2pdomino.store.results import Ending, MyResult, Opponent, Results

Form = Sequence[tuple[MyResult, float | None]]
"""Each charted match, with the share of its choices that look sound."""

_COLUMNS: dict[Ending, tuple[Text, Text]] = {
    "won": (phrase("Won", context="column"), phrase("W", context="one letter for a match that was won")),
    "tied": (phrase("Tied", context="column"), phrase("T", context="one letter for a match that was tied")),
    "lost": (phrase("Lost", context="column"), phrase("L", context="one letter for a match that was lost")),
}
_MOST_NAMES = 12
_STEPS = (100, 80, 60, 40, 20)


def lines(results: Results, form: Form, translator: Translator, *, drawn: bool) -> Iterator[str]:
    """Without `drawn`, the chart is a list, for a screen reader."""
    say = translator.say
    if results.matches:
        told = phrase(
            "Results for {names}, from {count} match.", "Results for {names}, from {count} matches."
        )
        yield say(told.format(names=all_of(results.names), count=len(results.matches)))
        games = [(game_title(game), count) for game, count in results.by_game().items()]
        yield from _table(phrase("Game", context="column"), games, translator)
        opponents = [(_called(who), count) for who, count in results.by_opponent().items()]
        yield from _table(phrase("Opponent", context="column"), opponents, translator)
        yield ""
        yield say(phrase("The share of your choices that look sound, match by match, oldest first:"))
        yield from (_chart if drawn else _list)(form, translator)
    elif results.asked:
        yield translator.say(
            phrase("Nobody called {name} has finished a match here.", name=quoted(results.asked))
        )
        return
    elif results.people:
        yield say(phrase("{question} Say so with --name.", question=whose(results)))
        return
    else:
        yield say(phrase("You have not finished a match yet."))
    if results.skipped:
        yield ""
        yield translator.say(
            phrase(
                "{count} record is left out: it is unfinished or damaged, or you had no seat in it.",
                "{count} records are left out: they are unfinished or damaged, or you had no seat in them.",
                count=results.skipped,
            )
        )


def whose(results: Results) -> Phrase:
    return phrase(
        "It is not known which seats were yours. Whose results: {names}?",
        names=one_of(results.people[:_MOST_NAMES]),
    )


def _called(opponent: Opponent) -> Text:
    return phrase("{level} bot", level=level_name(opponent.name)) if opponent.bot else opponent.name


def _table(
    title: Text, rows: Sequence[tuple[Text, Counter[Ending]]], translator: Translator
) -> Iterator[str]:
    cells = [[translator.say(text) for text in (title, *(head for head, _ in _COLUMNS.values()))]]
    cells += [[translator.say(label), *(str(count[ending]) for ending in _COLUMNS)] for label, count in rows]
    width = max(20, *(wcswidth(row[0]) for row in cells))
    yield ""
    for label, *counts in cells:
        yield label + " " * (width - wcswidth(label)) + "".join(count.rjust(11) for count in counts)


def _chart(form: Form, translator: Translator) -> Iterator[str]:
    for step in _STEPS:
        heights = (100 * (share or 0) - step for _, share in form)
        yield (
            f"{step:3}% │"
            + "".join(" ██" if up >= -5 else " ▄▄" if up >= -15 else "   " for up in heights).rstrip()
        )
    yield "     └" + "───" * len(form)
    yield "      " + "".join(translator.say(_COLUMNS[match.ending][1]).rjust(3) for match, _ in form)


def _list(form: Form, translator: Translator) -> Iterator[str]:
    yield ", ".join(
        ("" if share is None else f"{share:.0%} ") + translator.say(_COLUMNS[match.ending][0])
        for match, share in form
    )
