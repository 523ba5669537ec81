"""Typed commands that name a person or a seat. What can be meant in only one way may be left out."""

from p2pdomino.client.acts import seats_to_give_back
from p2pdomino.client.narration import evening, reports, table
from p2pdomino.client.narration.commands import folded
from p2pdomino.i18n import Phrase, phrase, sentences
from p2pdomino.node.phrases import NOT_CLAIMED
from p2pdomino.node.table_state import TableState
from p2pdomino.wire import commands

WORDS = ("give", "decline", "bot", "remove", "appoint", "allow")


def command_of(word: str, rest: str, scene: TableState) -> commands.Command | Phrase:
    typed = folded(rest)
    seats = {folded(player.name): seat for seat, player in enumerate(scene.players)}
    seats |= {
        f"{label}{seat + 1}": seat for seat in range(len(scene.players)) for label in ("", "seat ", "bot ")
    }
    seat = seats.get(typed)
    overdue = (n for n, player in enumerate(scene.players) if player.overdue)
    awaited = next(overdue, table.held_up_by(scene))
    match word:
        case "give":
            return _giving(typed, seat, scene)
        case "decline" if seat in scene.claimed or (not typed and len(scene.claimed) == 1):
            return commands.Decline(scene.claimed[0] if seat is None else seat)
        case "decline":
            return evening.queue(scene) or NOT_CLAIMED
        case "bot" if (meant := seat if typed else scene.seat if awaited is None else awaited) is not None:
            return commands.StandIn(meant)
        case "remove" if seat is not None and not scene.under_way:
            return commands.Remove(seat, scene.players[seat].name)
        case "remove" if typed in map(folded, scene.watching):
            return commands.Remove(name=next(name for name in scene.watching if folded(name) == typed))
        case "remove" if scene.stage == "lobby":
            return reports.wrong_seats(scene) if scene.runs else reports.for_host_only(word)
        case "appoint" if typed:
            return commands.Appoint(rest if seat is None else scene.players[seat].name)
        case "allow" if typed or len(scene.barred) == 1:
            return commands.LetIn(next((name for name in scene.barred if typed in ("", folded(name))), rest))
    return reports.PEOPLE if scene.runs else reports.STANDING_IN


def _giving(typed: str, named_seat: int | None, scene: TableState) -> commands.Command | Phrase:
    claimed = seats_to_give_back(scene)
    if claimed and not typed:
        return commands.GiveBack(claimed)
    names = [player.name for player in scene.players]
    meant = {
        (names[seat], seat)
        for seat in claimed
        if seat == named_seat or typed == f"{folded(names[seat])} {seat + 1}"
    }
    meant = meant or {
        (name, seat)
        for name in scene.waiting
        for seat in {*range(len(names)), *scene.open_seats}
        for who in (folded(name), "")
        for where in (str(seat + 1), *map(folded, names[seat : seat + 1]), *[""] * (seat in scene.open_seats))
        if typed == f"{who} {where}".strip()
    }
    if len(meant) == 1:
        return commands.GiveSeat(*meant.pop())
    return sentences(evening.queue(scene) or phrase("Nobody is waiting for a seat."), reports.GIVING)
