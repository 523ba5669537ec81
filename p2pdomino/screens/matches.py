"""My matches, as a menu: an unfinished one is resumed, and any other is replayed."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from p2pdomino.client.narration import matches as words
from p2pdomino.client.narration.marks import table_name
from p2pdomino.i18n import all_of, joined, phrase, sentences
from p2pdomino.net.connector import IN_PERSON
from p2pdomino.net.signals import ConnectionFactory
from p2pdomino.screens.menu import Item, Menu
from p2pdomino.store.files import shown
from p2pdomino.store.matches import MatchSummary, my_matches
from p2pdomino.store.unfinished import Between, Unfinished

Answering = Callable[[ConnectionFactory | Path], None]
_PAGE = 30


def resume_item(found: Unfinished, answer: Callable[[ConnectionFactory], None]) -> Item:
    note = phrase("Goes back to {table}, with {names}.")
    return Item(
        phrase("Resume a match"),
        note.format(table=table_name(found.table), names=all_of(found.names)),
        phrase("{game}, round {number}", game=words.game_title(found.game), number=found.number),
        partial(answer, partial(IN_PERSON.resume, found.path)),
    )


def reopen_item(found: Between, answer: Callable[[ConnectionFactory], None]) -> Item:
    return Item(
        phrase("Go on with the last evening"),
        phrase("The same lobby, with its link for phones, its seats and its wins."),
        choose=partial(answer, partial(IN_PERSON.reopen, found)),
    )


def matches_menu(answer: Answering) -> Menu:
    return _page(sorted(my_matches(), key=lambda match: not match.resumable), answer)


def _page(matches: Sequence[MatchSummary], answer: Answering) -> Menu:
    items = []
    for place, match in enumerate(matches[:_PAGE]):
        heading = phrase("To resume") if match.resumable else phrase("To replay")
        first = not place or matches[place - 1].resumable != match.resumable
        items.append(replace(_item(match, answer), heading=heading if first else ""))
    if older := matches[_PAGE:]:
        items.append(
            Item(phrase("Older matches"), value=str(len(older)), choose=partial(_page, older, answer))
        )
    return Menu(phrase("My matches"), lambda: items or [Item(words.NONE_YET, choose=lambda: None)])


def _item(match: MatchSummary, answer: Answering) -> Item:
    totals = words.totals(match) if match.names else None
    value = joined(filter(None, (words.state(match), totals)), " · ")
    if match.damage and not match.resumable:
        return Item(words.title(match), sentences(match.damage, shown(match.path)), value, lambda: None)
    does = phrase("Look back at it move by move, with every hand face up.")
    chosen: ConnectionFactory | Path = match.path
    if match.resumable:
        does, chosen = (
            phrase("Go back to this match, with the same hand."),
            partial(IN_PERSON.resume, match.path),
        )
    return Item(
        words.title(match), sentences(joined((totals, "."), ""), does), value, partial(answer, chosen)
    )
