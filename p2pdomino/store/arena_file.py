"""Rounds that an arena saved: a seed and the moves, as JSON. No table dealt them, so nobody signed them."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple

import msgspec

from p2pdomino.errors import BadInput, DominoError
from p2pdomino.i18n import phrase
from p2pdomino.i18n.values import inert
from p2pdomino.node import events
from p2pdomino.node.projection import end_of_round
from p2pdomino.node.record.outcome import Outcome
from p2pdomino.node.replay import Snapshot
from p2pdomino.node.table_state import Player, TableStage, TableState
from p2pdomino.rules import Match, Move, Round, Rules
from p2pdomino.store.files import shown
from p2pdomino.store.record_file import cannot_read
from p2pdomino.wire.limits import NAME_LENGTH, RECORD_BYTES
from p2pdomino.wire.text import seat_name

_MARK = b'"p2pdomino_arena"'


class ArenaFile(msgspec.Struct, frozen=True):
    p2pdomino_arena: Literal[1]
    game: str
    rules: dict[str, Any]
    names: list[str]
    seed: str
    """For `Match`."""
    rounds: list[list[str]]

    @classmethod
    def of(cls, rules: Rules, names: list[str], seed: str, rounds: Sequence[Sequence[Move]]) -> "ArenaFile":
        return cls(1, rules.game, rules.house, names, seed, [list(map(str, moves)) for moves in rounds])

    def encoded(self) -> bytes:
        return msgspec.json.encode(self) + b"\n"

    def snapshots(self) -> Iterator[Snapshot]:
        """Plays the moves again, which checks them."""
        rules, names, outcomes = Rules.named(self.game, **self.rules), list[str](), list[Outcome]()
        match = Match(rules, len(self.names), self.seed)
        for name in self.names:
            # The end of a path says more than its start.
            names.append(seat_name(name[-NAME_LENGTH:], names))

        def snapshot(stage: TableStage, game: Round | None, *news: events.Event) -> Snapshot:
            state = TableState(
                stage=stage,
                table="arena",
                rules=rules,
                sealed=False,
                turn_seconds=None,
                grace_seconds=0,
                players=tuple(map(Player, names)),
                seat=None,
                view=game.view(None) if game else None,
                outcomes=tuple(outcomes),
                winners=match.winners if stage == "over" else (),
            )
            return Snapshot(state, news, tuple(map(game.hand, range(match.players))) if game else None)

        yield snapshot("dealing", None, events.Started(rules, tuple(names), None, False))
        for number, moves in enumerate(self.rounds, 1):
            game = match.deal()
            dealt = game.copy()
            yield snapshot("playing", game)
            for move in moves:
                moved = events.Moved(game.turn or 0, game.play(move), "bot")
                yield snapshot("playing", game, moved)
            match.add(game.result)
            made = tuple(move for _, move in game.position.log)
            outcomes.append(Outcome(number, match.results[-1], match.totals, dealt=dealt, moves=made))
            yield snapshot("between", game, end_of_round(outcomes[-1]))
            if match.over:
                yield snapshot("over", game, events.MatchOver(match.winners, match.totals))


class SavedRounds(NamedTuple):
    names: tuple[str, ...]
    """In full, where a `TableState` has them cut to a player's length."""
    snapshots: list[Snapshot]


def read_arena_file(path: Path) -> SavedRounds | None:
    """None if the file is of another kind."""
    try:
        if not path.is_file():  # A pipe can be read only once.
            return None
        with path.open("rb") as file:
            start = file.read(64)
            if not start.startswith(b"{") or _MARK not in start:
                return None
            saved = msgspec.json.decode(start + file.read(RECORD_BYTES), type=ArenaFile)
        return SavedRounds(tuple(saved.names), list(saved.snapshots()))
    except OSError as error:
        raise cannot_read(path, error) from None
    except (msgspec.DecodeError, UnicodeError, RecursionError, DominoError) as error:
        why = error.phrase if isinstance(error, DominoError) else inert(str(error))
        problem = phrase("The arena's rounds in {file} cannot be played again: {why}")
        raise BadInput(problem.format(file=shown(path), why=why)) from None
