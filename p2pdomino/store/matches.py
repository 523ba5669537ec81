"""This user's matches, skimmed quickly enough to list a thousand. Only `verify` proves a record right."""

import contextlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from p2pdomino.errors import DominoError
from p2pdomino.phrases import Phrase
from p2pdomino.phrases.record import AFTER_THE_END, NO_OPENING
from p2pdomino.record.chain import Chain, Damaged
from p2pdomino.record.roster import seats_of
from p2pdomino.rules import Rules
from p2pdomino.store import record_file
from p2pdomino.store.files import written_at
from p2pdomino.store.home import home
from p2pdomino.store.unfinished import all_unfinished
from p2pdomino.wire import entries
from p2pdomino.wire.fields import Terms
from p2pdomino.wire.frames import Malformed, unpack
from p2pdomino.wire.text import clean_title

_HASHED = 50
"""So many of the newest records are hashed through, which finds any changed byte but takes longer."""


@dataclass(frozen=True, slots=True)
class Listed:
    path: Path
    written: float
    game: str | None = None
    names: tuple[str, ...] = ()
    totals: tuple[int, ...] = ()
    id: bytes = b""
    """The same in every copy."""
    bots: tuple[str | None, ...] = ()
    teams: bool = False
    winners: tuple[int, ...] = ()
    finished: bool = False
    early: bool = False
    resumable: bool = False
    """A seat in it is here, and no running program has it."""
    damage: Phrase | None = None


def my_matches() -> list[Listed]:
    """Newest first: the data folder's records, and unfinished ones that are kept elsewhere."""
    resumable = {match.path for match in all_unfinished()}
    paths = set(resumable)
    with contextlib.suppress(OSError):
        paths.update((home() / "records").resolve().glob("*.domino"))
    newest = sorted(((written_at(path), path) for path in paths), reverse=True)
    return [
        _skimmed(Listed(path, written, resumable=path in resumable), hashed=place < _HASHED)
        for place, (written, path) in enumerate(newest)
    ]


def _skimmed(match: Listed, *, hashed: bool) -> Listed:
    """As far as it can be read."""
    try:
        frames, torn = record_file.read(match.path)
        if not isinstance(opening := _entry(frames, 0), entries.Match):
            raise Damaged(0, 0, NO_OPENING)
        sitters, last = dict(enumerate(opening.seats)), _last_totals(frames)
        if b"seated" in b"".join(frames):
            changes = (_entry(frames, n) for n, frame in enumerate(frames) if b"seated" in frame)
            sitters |= {each.seat: each.sitter for each in changes if isinstance(each, entries.Seated)}
        match = replace(
            match,
            game=clean_title(opening.terms.game),
            names=tuple(seat.name for seat in seats_of(list(sitters.values()))),
            totals=last.totals if last and len(last.totals) == len(sitters) else (0,) * len(sitters),
            id=opening.id,
            bots=tuple(seat.bot for seat in seats_of(list(sitters.values()))),
            teams=_has_teams(opening.terms),
            winners=last.winners if isinstance(last, entries.MatchOver) else (),
            finished=isinstance(last, entries.MatchOver),
            early=isinstance(last, entries.MatchOver) and last.early,
        )
        if torn and match.finished:
            raise Damaged(len(frames), sum(map(len, frames)), AFTER_THE_END)
        if hashed:
            _check_last_signature(
                frames, [opening.host, *(each.key for each in sitters.values() if each.key)]
            )
    except DominoError as error:
        return replace(match, damage=error.phrase)
    return match


def _has_teams(terms: Terms) -> bool:
    try:
        return len(Rules.named(terms.game, **terms.rules).teams(4)) == 2
    except DominoError:  # a game of a later release
        return False


def _entry(frames: Sequence[bytes], n: int) -> entries.Entry | None:
    try:
        return entries.ENTRIES.read(unpack(frames[n]))
    except Malformed:
        raise Damaged(n, sum(map(len, frames[:n]))) from None


def _last_totals(frames: Sequence[bytes]) -> entries.RoundOver | entries.MatchOver | None:
    found = (_entry(frames, n) for n in reversed(range(len(frames))) if b"totals" in frames[n])
    return next((each for each in found if isinstance(each, entries.RoundOver | entries.MatchOver)), None)


def _check_last_signature(frames: Sequence[bytes], hosts: Sequence[bytes]) -> None:
    """It covers every byte before it."""
    chain = Chain()
    for frame in frames[:-1]:
        chain.append(frame, hosts[0])
    if not any(chain.is_next(frames[-1], key) for key in hosts):
        raise Damaged(len(chain), chain.size)
