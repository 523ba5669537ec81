"""Your results, as lines of text: two tables and a chart."""

from collections import Counter
from collections.abc import Iterator, Sequence

from wcwidth import wcswidth

from p2pdomino.phrases import Phrase, Text, all_of, one_of, phrase, plural, template
from p2pdomino.phrases.values import quoted
from p2pdomino.store.results import Ending, Mine, Opponent, Results
from p2pdomino.words.matches import game_title
from p2pdomino.words.reader import Reader
from p2pdomino.words.table import level_name

Form = Sequence[tuple[Mine, float | None]]
"""Each charted match, with the share of its choices that look sound."""

_COLUMNS: dict[Ending, tuple[Text, Text]] = {
    "won": (phrase("Won", context="column"), phrase("W", context="one letter for a match that was won")),
    "tied": (phrase("Tied", context="column"), phrase("T", context="one letter for a match that was tied")),
    "lost": (phrase("Lost", context="column"), phrase("L", context="one letter for a match that was lost")),
}
_MOST_NAMES = 12
_STEPS = (100, 80, 60, 40, 20)


def lines(results: Results, form: Form, reader: Reader, *, drawn: bool) -> Iterator[str]:
    """Without `drawn`, the chart is a list, for a screen reader."""
    say = reader.say
    if results.matches:
        told = plural(
            "Results for {names}, from {count} match.", "Results for {names}, from {count} matches."
        )
        yield say(told(names=all_of(results.names), count=len(results.matches)))
        games = [(game_title(game), count) for game, count in results.by_game().items()]
        yield from _table(phrase("Game", context="column"), games, reader)
        opponents = [(_called(who), count) for who, count in results.by_opponent().items()]
        yield from _table(phrase("Opponent", context="column"), opponents, reader)
        yield ""
        yield say(phrase("The share of your choices that look sound, match by match, oldest first:"))
        yield from (_chart if drawn else _list)(form, reader)
    elif results.asked:
        yield reader.gettext("Nobody called {name} has finished a match here.", name=quoted(results.asked))
        return
    elif results.people:
        yield say(template("{question} Say so with --name.")(question=whose(results)))
        return
    else:
        yield say(phrase("You have not finished a match yet."))
    if results.skipped:
        yield ""
        yield reader.ngettext(
            "{count} record is left out: it is unfinished or damaged, or you had no seat in it.",
            "{count} records are left out: they are unfinished or damaged, or you had no seat in them.",
            results.skipped,
        )


def whose(results: Results) -> Phrase:
    return template("It is not known which seats were yours. Whose results: {names}?")(
        names=one_of(results.people[:_MOST_NAMES])
    )


def _called(opponent: Opponent) -> Text:
    return template("{level} bot")(level=level_name(opponent.name)) if opponent.bot else opponent.name


def _table(title: Text, rows: Sequence[tuple[Text, Counter[Ending]]], reader: Reader) -> Iterator[str]:
    cells = [[reader.say(text) for text in (title, *(head for head, _ in _COLUMNS.values()))]]
    cells += [[reader.say(label), *(str(count[ending]) for ending in _COLUMNS)] for label, count in rows]
    width = max(20, *(wcswidth(row[0]) for row in cells))
    yield ""
    for label, *counts in cells:
        yield label + " " * (width - wcswidth(label)) + "".join(count.rjust(11) for count in counts)


def _chart(form: Form, reader: Reader) -> Iterator[str]:
    for step in _STEPS:
        heights = (100 * (share or 0) - step for _, share in form)
        yield (
            f"{step:3}% │"
            + "".join(" ██" if up >= -5 else " ▄▄" if up >= -15 else "   " for up in heights).rstrip()
        )
    yield "     └" + "───" * len(form)
    yield "      " + "".join(reader.say(_COLUMNS[match.ending][1]).rjust(3) for match, _ in form)


def _list(form: Form, reader: Reader) -> Iterator[str]:
    yield ", ".join(
        ("" if share is None else f"{share:.0%} ") + reader.say(_COLUMNS[match.ending][0])
        for match, share in form
    )
