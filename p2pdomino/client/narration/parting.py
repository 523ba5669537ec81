"""The last words after a table: where the match is kept. They promise only what is on disk."""

from pathlib import Path
from typing import Protocol

from p2pdomino.i18n import Phrase, phrase
from p2pdomino.i18n.values import inert
from p2pdomino.node.table_state import TableState
from p2pdomino.node.unsaved import Unsaved


class Kept(Protocol):
    @property
    def record(self) -> Path | None: ...

    @property
    def unsaved(self) -> Unsaved | None: ...

    @property
    def is_elsewhere(self) -> bool: ...


def parting_words(table: Kept, scene: TableState | None) -> list[Phrase]:
    if not (table.record and scene):
        return []
    path, unsaved = inert(str(table.record)), table.unsaved
    lines = [what_was_lost(table) or phrase("The record of the match is in {path}", path=path)]
    if scene.seat is None or not scene.under_way:
        return lines
    if unsaved and not unsaved.can_resume:
        return [*lines, phrase("This computer cannot resume the match.")]
    if table.is_elsewhere:
        return [*lines, phrase('To go back to the match, type p2pdomino resume "{path}"', path=path)]
    return [*lines, phrase("To go back to the match, type p2pdomino resume.")]


def what_was_lost(table: Kept) -> Phrase | None:
    if (unsaved := table.unsaved) is None or unsaved.from_round is None:
        return None
    told = phrase("The record of the match could not be saved from round {number} on ({cause}).")
    return told.format(number=unsaved.from_round, cause=unsaved.cause)
