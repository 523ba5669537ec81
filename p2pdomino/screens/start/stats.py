"""Your results: two tables and a chart."""

from collections import Counter
from collections.abc import Iterable, Iterator

from p2pdomino.client.narration.table import game_title, level_name
from p2pdomino.client.practice.form import Form
from p2pdomino.i18n import Phrase, Text, all_of, joined, one_of, phrase
from p2pdomino.i18n.values import quoted
from p2pdomino.screens.blocks import Action, Bar, Block, Chart, Grid, Paragraph, Priority, Screen
from p2pdomino.screens.start.answers import ShowStats
from p2pdomino.store.results import Ending, Opponent, Results

_WON = phrase("W", context="one letter for a match that was won")
_TIED = phrase("T", context="one letter for a match that was tied")
_LOST = phrase("L", context="one letter for a match that was lost")
_ENDINGS: dict[Ending, Bar] = {
    "won": Bar(0, phrase("Won", context="column"), _WON, "good"),
    "tied": Bar(0, phrase("Tied", context="column"), _TIED, "dim"),
    "lost": Bar(0, phrase("Lost", context="column"), _LOST, "warn"),
}
_MOST_NAMES = 12


def stats(results: Results, form: Form) -> Screen:
    return Screen(phrase("My results"), list(_blocks(results, form)))


def whose(results: Results) -> Phrase:
    told = phrase("It is not known which seats were yours. Whose results: {names}?")
    return told.format(names=one_of(results.people[:_MOST_NAMES]))


def _blocks(results: Results, form: Form) -> Iterator[Block]:
    if results.matches:
        told = phrase(
            "Results for {names}, from {count} match.", "Results for {names}, from {count} matches."
        )
        yield Paragraph(told.format(names=all_of(results.names), count=len(results.matches)))
        yield Paragraph(phrase("The share of your choices that look sound, match by match, oldest first:"))
        yield Chart([_ENDINGS[match.ending]._replace(share=share) for match, share in form])
        key = (joined((bar.letter, bar.label), " = ") for bar in _ENDINGS.values())
        yield Paragraph(joined(key), "dim", priority=Priority.DETAIL)
        games, opponents = results.by_game().items(), results.by_opponent().items()
        yield _grid(phrase("Game", context="column"), ((game_title(game), count) for game, count in games))
        yield _grid(phrase("Opponent", context="column"), ((_called(who), count) for who, count in opponents))
    elif results.asked:
        yield Paragraph(phrase("Nobody called {name} has finished a match here.", name=quoted(results.asked)))
        return
    elif results.people:
        yield Paragraph(whose(results))
        yield from (Action(name, ShowStats(name)) for name in results.people[:_MOST_NAMES])
        return
    else:
        yield Paragraph(phrase("You have not finished a match yet."))
    if results.skipped:
        left_out = phrase(
            "{count} record is left out: it is unfinished or damaged, or you had no seat in it.",
            "{count} records are left out: they are unfinished or damaged, or you had no seat in them.",
        )
        yield Paragraph(left_out.format(count=results.skipped), "dim")


def _called(opponent: Opponent) -> Text:
    return phrase("{level} bot", level=level_name(opponent.name)) if opponent.bot else opponent.name


def _grid(title: Text, rows: Iterable[tuple[Text, Counter[Ending]]]) -> Grid:
    figures = [(label, [count[ending] for ending in _ENDINGS]) for label, count in rows]
    return Grid([title, *(each.label for each in _ENDINGS.values())], figures)
