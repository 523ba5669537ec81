"""Entries as events and scenes, for a guest at the table and for a replay alike."""

from collections.abc import Collection, Mapping, Sequence

from p2pdomino.record.ledger import Ledger
from p2pdomino.record.outcome import Outcome
from p2pdomino.rules import Tile, View
from p2pdomino.table import events
from p2pdomino.table.events import Event, Notice
from p2pdomino.table.scene import Player, Scene, Stage
from p2pdomino.wire import entries
from p2pdomino.wire.entries import Entry
from p2pdomino.wire.limits import CHAT_LENGTH
from p2pdomino.wire.text import clean, clean_title, seat_name


def chat_of(said: entries.Said, names: Sequence[str]) -> events.Chat:
    """A line without a seat is unsigned, so it never gets a player's name."""
    seated = said.seat is not None and said.seat < len(names)
    name = names[said.seat or 0] if seated else seat_name(said.name, names)
    return events.Chat(name, clean(said.text, CHAT_LENGTH))


def end_of_round(outcome: Outcome) -> events.RoundOver:
    result = outcome.result
    return events.RoundOver(
        outcome.number,
        result.winners,
        result.blocked,
        result.scores,
        outcome.totals,
        result.hands,
        outcome.unseeded,
    )


def event_of(ledger: Ledger, entry: Entry | None, seat: int | None) -> Event | None:
    """What the entry that the ledger has just read means to whoever sits at `seat`."""
    names = ledger.roster.names
    match entry:
        case entries.Moved():
            assert ledger.round is not None
            return events.Moved(entry.seat, ledger.round.moves[-1][1], entry.by)
        case entries.Match():
            return events.Started(ledger.rules, names, seat, ledger.terms.sealed)
        case entries.RoundOver():
            return end_of_round(ledger.outcomes[-1])
        case entries.MatchOver():
            return events.MatchOver(entry.winners, entry.totals)
        case entries.Said():
            return chat_of(entry, names)
        case entries.Void():
            void, count = ledger.voids[-1], len(ledger.voids)
            missing = f" Missing: {' and '.join(map(str, void.missing))}."
            so_far = f" That makes {count} void rounds." * (count > 1)
            told = f"Round {void.number} is void, and is dealt again.{missing * bool(void.missing)}{so_far}"
            return Notice("void", told)
        case entries.Away(left=True):
            return Notice("left", f"{names[entry.seat]} left.", entry.seat)
        case entries.Away():
            return Notice("away", f"{names[entry.seat]} lost the connection.", entry.seat)
        case entries.Back():
            return Notice("back", f"{names[entry.seat]} is back.", entry.seat)
        case entries.StandIn():
            return Notice("stand_in", f"A bot plays for {names[entry.seat]} until they are back.", entry.seat)
        case entries.HandOver():
            return Notice(
                "hand_over", f"The host left, and handed the table to {names[entry.seat]}.", entry.seat
            )
        case entries.TakeOver():
            return Notice(
                "take_over", f"The host is gone: {names[entry.seat]} took the table over.", entry.seat
            )
        case entries.CarryOn():
            return Notice("carry_on", "The match carries on here, without those who are missing.")
    return None


def scene_of(
    ledger: Ledger,
    seat: int | None = None,
    hand: tuple[Sequence[Tile], Tile | None] = ((), None),
    away_since: Mapping[int, float] | None = None,
    reading: Collection[int] = (),
) -> Scene:
    """The public part of a scene, with one hand."""
    roster, terms = ledger.roster, ledger.terms
    log = ledger.round or ledger.last_round
    stage: Stage = "dealing"
    if ledger.over:
        stage = "over"
    elif ledger.round is not None and ledger.round.position is not None:
        stage = "playing"
    elif ledger.round is None and ledger.last_round is not None:
        stage = "between"
    if stage in ("between", "over") and seat is not None:
        hand = ledger.outcomes[-1].result.hands[seat], None
    players = tuple(
        Player(
            name=sitter.name,
            bot=sitter.bot,
            hosting=sitter.key == roster.host,
            away_since=(away_since or {}).get(n, 0.0) if sitter.away else None,
            stand_in=sitter.stand_in,
            reading=n in reading,
        )
        for n, sitter in enumerate(roster.seats)
    )
    return Scene(
        stage=stage,
        table=clean_title(terms.title),
        rules=ledger.rules,
        sealed=terms.sealed,
        turn_seconds=terms.turn_seconds,
        grace_seconds=terms.grace_seconds,
        players=players,
        seat=seat,
        view=View.of(log.position, seat, *hand) if stage != "dealing" and log and log.position else None,
        outcomes=tuple(ledger.outcomes),
        voids=tuple(ledger.voids),
        winners=tuple(ledger.match.winners) if ledger.over else (),
    )
