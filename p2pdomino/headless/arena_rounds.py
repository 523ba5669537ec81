"""One job of an arena: a batch of deals, each played from every side.

Invariants:
- A batch depends on nothing but its own fields, so it comes out the same on any thread, process or machine.
  Bots named by text are loaded afresh for it, and the `random` module is seeded for each round. The one
  gap is a bot that uses that module while some other thread draws from it too, as a Dask worker does.
- The rounds run on a thread of their own, while the caller's thread watches for a bot that never answers.
"""

import ctypes
import random
import threading
import time
from dataclasses import dataclass

from p2pdomino.bots import Bot
from p2pdomino.errors import BadInput
from p2pdomino.headless.arena_report import Showing
from p2pdomino.headless.bot_faults import Fault, ask, position, stuck
from p2pdomino.headless.bot_files import load
from p2pdomino.rules import Round, Rules, View

_GLANCE_SECONDS = 0.1
# Users' bots share the `random` module, so batches on threads of one process must take turns.
_ONE_AT_A_TIME = threading.Lock()


class BotFailed(BadInput):
    """A bot raised an error, chose an illegal move or never answered."""


@dataclass(frozen=True)
class Batch:
    rules: Rules
    players: int
    bots: tuple[str | Bot, ...]
    names: tuple[str, ...]
    seed: int
    deals: range
    move_seconds: float


@dataclass(frozen=True, slots=True)
class _Question:
    """A turn that a bot has been asked about."""

    bot: int
    deal: int
    view: View
    since: float


def play_batch(batch: Batch) -> list[list[Showing]]:
    """For each deal, how each bot did."""
    with _ONE_AT_A_TIME:
        callers_random = random.getstate()
        rounds = _Rounds(batch)
        try:
            return rounds.watch()
        finally:
            rounds.stop()
            random.setstate(callers_random)


class _Rounds(threading.Thread):
    def __init__(self, batch: Batch) -> None:
        super().__init__(name="arena rounds", daemon=True)
        self._batch = batch
        random.seed(f"{batch.seed}/{batch.deals.start}")
        self._bots = [
            load(bot, batch.seed * len(batch.bots) + place) if isinstance(bot, str) else bot
            for place, bot in enumerate(batch.bots)
        ]
        self._question: _Question | None = None
        self._showings: list[list[Showing]] = []
        self._error: BaseException | None = None
        self._over = threading.Event()

    def watch(self) -> list[list[Showing]]:
        self.start()
        while not self._over.wait(_GLANCE_SECONDS):
            question, limit = self._question, self._batch.move_seconds
            if question is not None and time.monotonic() - question.since > limit:
                raise self._blame(question, stuck(self.ident, limit))
        if self._error is not None:
            raise self._error
        return self._showings

    def stop(self) -> None:
        if self.ident is not None and not self._over.is_set():
            self._over.set()
            # The only way to end a thread that is caught in a bot's endless loop.
            ctypes.pythonapi.PyThreadState_SetAsyncExc(
                ctypes.c_ulong(self.ident), ctypes.py_object(SystemExit)
            )

    def run(self) -> None:
        try:
            for deal in self._batch.deals:
                self._showings.append(self._play_deal(deal))
        except BaseException as error:
            self._error = error
        self._over.set()

    def _play_deal(self, deal: int) -> list[Showing]:
        batch, sides = self._batch, len(self._bots)
        dealt = Round.deal(batch.rules, batch.players, f"{batch.seed}/{deal}")
        teams = batch.rules.teams(batch.players)
        better = -1 if batch.rules.lowest_wins else 1
        showings = [Showing() for _ in range(sides)]
        for shift in range(sides):
            game = dealt.copy()
            random.seed(f"{batch.seed}/{deal}/{shift}")
            while (seat := game.turn) is not None:
                bot = (seat + shift) % sides
                self._take_turn(game, _Question(bot, deal, game.view(seat), time.monotonic()), showings[bot])
            assert game.result is not None
            for seat in range(sides):
                showing, points = showings[(seat + shift) % sides], game.scores[seat]
                showing.won += seat in game.result.winners
                showing.points += points
                showing.lead += better * sum(points - game.scores[team[0]] for team in teams)
        return showings

    def _take_turn(self, game: Round, question: _Question, showing: Showing) -> None:
        self._question = question
        started = time.thread_time()
        try:
            move = ask(self._bots[question.bot], question.view)
        except Fault as fault:
            raise self._blame(question, fault) from fault.__cause__
        showing.seconds.append(time.thread_time() - started)
        self._question = None
        game.play(move)

    def _blame(self, question: _Question, fault: Fault) -> BotFailed:
        return BotFailed(
            f"The bot {self._batch.names[question.bot]} {fault}"
            f"That was in deal {question.deal + 1} of seed {self._batch.seed}, {position(question.view)}"
        )
