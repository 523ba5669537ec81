"""Keeps the rounds that each bot lost worst, and saves them for `replay`."""

import heapq
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from p2pdomino.contest.job import Job, PlayedDeal, SeatedDeal
from p2pdomino.errors import BadInput
from p2pdomino.store.arena_file import ArenaFile
from p2pdomino.store.record_file import numbered

_EACH = 5


class WorstLosses:
    def __init__(self, folder: Path, job: Job) -> None:
        self._folder, self._job = folder, job
        self._kept: list[list[tuple[int, int, SeatedDeal]]] = [[] for _ in job.bots]
        with self._saving():  # Before the run, so that a bad path is found at once.
            folder.mkdir(parents=True, exist_ok=True)

    def add(self, deal: PlayedDeal) -> None:
        for place, kept in enumerate(self._kept):
            lost = [(each.leads[place], deal.number, each) for each in deal.seatings if each.leads[place] < 0]
            kept[:] = heapq.nsmallest(_EACH, kept + lost)

    def save(self) -> list[Path]:
        job, saved = self._job, []
        for name, kept in zip(job.names, self._kept, strict=True):
            stem = re.sub(r"\W+", "-", name)[-60:].strip("-")
            for rank, (_, deal, seating) in enumerate(kept, 1):
                names = [job.names[(seat + seating.shift) % len(job.names)] for seat in range(job.players)]
                file = ArenaFile.of(job.rules, names, job.deal_seed(deal, seating.shift), seating.moves)
                saved.append(self._write(self._folder / f"{stem}-worst{rank}.json", file.encoded()))
        return saved

    def _write(self, path: Path, data: bytes) -> Path:
        """An earlier run's file is kept, and this one gets a numbered name."""
        with self._saving():
            if path.exists() and path.read_bytes() != data:
                path = next(numbered(path))
            path.write_bytes(data)
        return path

    @contextmanager
    def _saving(self) -> Iterator[None]:
        try:
            yield
        except (OSError, ValueError) as error:
            why = getattr(error, "strerror", None) or error
            raise BadInput(f"Rounds cannot be saved in {self._folder}: {why}.") from error
