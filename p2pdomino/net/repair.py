"""Resuming a match whose record is damaged. Nothing that was played is dropped without asking."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

from p2pdomino.errors import BadInput
from p2pdomino.fair.keys import Key
from p2pdomino.i18n import phrase, sentences
from p2pdomino.node.events import Notice
from p2pdomino.store import salvage
from p2pdomino.store.files import shown
from p2pdomino.store.record_file import cannot_write
from p2pdomino.store.rooms import RoomFile
from p2pdomino.store.unfinished import NOTHING_TO_RESUME, Between, Unfinished


class RecordDamaged(BadInput):
    """No other machine has a copy, so the player has to choose."""

    def __init__(self, match: Unfinished | Between, path: Path) -> None:
        self.rounds = match.number - 1 if isinstance(match, Unfinished) else 0
        self.question = phrase(
            "The record in {file} is damaged, or was not saved whole. It has no whole round, so the match"
            " can only start again. The damaged file is kept.",
            file=shown(path),
        )
        if self.rounds:
            self.question = phrase(
                "The record in {file} is damaged, or was not saved whole. It has {count} whole round, and"
                " the match can go on from there with a new deal. The damaged file is kept.",
                "The record in {file} is damaged, or was not saved whole. It has {count} whole rounds, and"
                " the match can go on from there with a new deal. The damaged file is kept.",
                file=shown(path),
                count=self.rounds,
            )
        super().__init__(sentences(self.question, phrase("To do that, run `p2pdomino resume --repair`.")))
        self._match, self._path = match, path

    @classmethod
    def of(cls, match: Unfinished | Between | None) -> "RecordDamaged | None":
        if isinstance(match, Between):
            return cls(match, match.damaged) if match.damaged and match.damaged.exists() else None
        return cls(match, match.path) if match and match.is_damaged and match.is_only_copy else None

    def repair(self) -> None:
        match, secret = self._match, self._match.saved.secrets.secret
        with contextlib.closing(match.seat):
            if not match.seat.take():
                raise BadInput(NOTHING_TO_RESUME)
            if isinstance(match, Unfinished):
                _replace_record(match, salvage.whole_rounds(match.frames, Key(secret)))
                return
            with _writing(self._path):
                match.room.playing = match.room.paused_by = None
                salvage.set_aside(self._path)
                RoomFile.of(match.seat, match.saved).save(match.room)


def recover_record(match: Unfinished | Between | None) -> Notice | None:
    """Cut a damaged record to its valid prefix, if others have the rest. Needs the seat's lock."""
    if damage := RecordDamaged.of(match):
        raise damage
    if not (isinstance(match, Unfinished) and match.is_damaged):
        return None
    kept = _replace_record(match, match.frames)
    news = phrase(
        "Your record was damaged in round {number}, and is kept as {file}. The rest comes from another"
        " player's copy, so wait for one of them.",
        number=match.number,
        file=shown(kept),
    )
    return Notice("record_damaged", news)


def _replace_record(match: Unfinished, frames: list[bytes]) -> Path:
    with _writing(match.path):
        kept = salvage.set_aside(match.path, frames)
    match.seat.mark(match.match, len(frames))
    return kept


@contextlib.contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise cannot_write(path, error) from None
