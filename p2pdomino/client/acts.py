"""What a person can do about the evening just now, besides playing. A face lists these, and adds none."""

from collections.abc import Iterator
from typing import NamedTuple

from p2pdomino.client import hand, intents
from p2pdomino.client.narration import evening, review, table
from p2pdomino.i18n import Phrase, phrase
from p2pdomino.node.room.presence import HERE
from p2pdomino.node.table_state import TableState
from p2pdomino.wire import commands


class Act(NamedTuple):
    label: Phrase
    note: Phrase
    """What will happen."""
    intent: intents.Intent
    sure: Phrase | None = None
    """A question to put first, since it cannot be undone."""
    seat: int | None = None
    """The seat that it is about."""
    urgent: bool = False
    """Somebody is waiting for it."""
    personal: bool = False
    """It is about one person. There can be many such, so a menu keeps them apart."""


def offered(live: TableState) -> Iterator[Act]:
    if live.practice:
        yield Act(phrase("Take back your move"), review.TAKE_BACK[1], intents.TakeBack())
        yield Act(*review.STOP, intents.StopStudying())
    if live.unsaved:
        yield Act(*evening.SAVE_AGAIN, commands.Save())
        yield from (Act(*evening.save_in(place), commands.Save(place)) for place in live.unsaved.places)
    if live.may_carry_on and live.host_gone:
        yield Act(*evening.HOST_HERE, commands.CarryOn(), urgent=True)
    if live.stage == "over" and live.seat is not None and live.outcomes:
        yield Act(*review.ASK, intents.AskReview())
    if live.runs and (live.hosting or live.lost_since is None) and not live.host_gone:
        yield from _claims(live)
    if live.may_carry_on and not live.host_gone:
        sure = evening.SURE_TO_CARRY_ON
        yield Act(*evening.CARRY_ON, commands.CarryOn(), sure, urgent=True)
    elif live.may_go_on and (live.seat is not None or live.runs):
        yield Act(*evening.go_on_without(live), commands.CarryOn(), evening.SURE_TO_GO_ON, urgent=True)
    if live.lost_since is not None or live.host_gone:
        return
    if live.under_way and not live.practice:
        yield from _stand_ins(live)
    if live.runs:
        yield from _seats_to_give(live)
        yield from _people(live)
    if live.seat is None and not (live.waits or live.hosting):
        yield Act(*evening.ASK_FOR_SEAT, commands.AskForSeat())
    if live.under_way and not live.practice and (live.seat is not None or live.runs):
        yield (
            Act(*evening.GO_ON, commands.Unpause()) if live.paused else Act(*evening.PAUSE, commands.Pause())
        )
    if live.runs and live.under_way:
        if lost := evening.loss(live):
            yield Act(evening.ADJOURN[0], lost, commands.Adjourn())
        else:
            yield Act(*evening.ADJOURN, commands.Adjourn(), evening.SURE_TO_ADJOURN)
        yield Act(*evening.END_EARLY, commands.EndMatch(), evening.SURE_TO_END)
    if live.runs and live.stage == "over":
        yield Act(*evening.TO_LOBBY, commands.Change())
    if live.stage == "playing" and live.view and live.view.hand:
        yield from (Act(*evening.SORTS[by], intents.SortHand(by)) for by in hand.sorts(live.view))


def seats_to_give(live: TableState) -> list[tuple[str, int]]:
    """Each name that waits with no promise yet, with each seat that it could have."""
    promised = dict(live.promised)
    seats = [seat for seat in live.open_seats if seat not in (*promised.values(), *live.claimed)]
    names = [name for name in live.waiting if name not in (*promised, *live.waiting_gone)]
    return [(name, seat) for name in names for seat in seats] if live.runs else []


def seats_to_give_back(live: TableState) -> tuple[int, ...]:
    return tuple(seat for seat in live.claimed if live.players[seat].presence is not HERE)


def _seats_to_give(live: TableState) -> Iterator[Act]:
    for name, seat in seats_to_give(live):
        words = evening.give_seat(live, name, seat)
        yield Act(*words, commands.GiveSeat(name, seat), seat=seat, urgent=True, personal=True)


def _claims(live: TableState) -> Iterator[Act]:
    seats = seats_to_give_back(live)
    if several := len(seats) > 1:
        yield Act(*evening.give_all_back(live, seats), commands.GiveBack(seats), urgent=True)
    for seat in live.claimed:
        name = live.players[seat].name
        if seat in seats:
            yes = commands.GiveSeat(name, seat)
            yield Act(*evening.give_back(name), yes, seat=seat, urgent=not several, personal=True)
        yield Act(
            *evening.decline(name), commands.Decline(seat), seat=seat, urgent=not several, personal=True
        )


def _stand_ins(live: TableState) -> Iterator[Act]:
    for seat, player in enumerate(live.players):
        is_due = player.overdue and live.seat is not None and seat not in live.claimed
        own = seat == live.seat and table.has_company(live)
        if (is_due or own or (live.runs and seat != live.seat)) and not (player.bot or player.stand_in):
            words = evening.stand_in(live, seat)
            yield Act(*words, commands.StandIn(seat), seat=seat, urgent=player.overdue, personal=True)


def _people(live: TableState) -> Iterator[Act]:
    others = (each for seat, each in enumerate(live.players) if seat != live.seat and not each.bot)
    for player in others:
        if player.presence is HERE and player.name != live.runner:
            yield Act(*evening.appoint(player.name), commands.Appoint(player.name), personal=True)
    if live.hosting and live.runner and live.seat is not None:
        yield Act(
            *evening.take_role_back(live.runner),
            commands.Appoint(live.players[live.seat].name),
            personal=True,
        )
    for name in live.watching:
        if name != live.runner:
            yield Act(*evening.send_away(name), commands.Remove(name=name), personal=True)
    for name in live.barred:
        yield Act(*evening.let_in(name), commands.LetIn(name), personal=True)
