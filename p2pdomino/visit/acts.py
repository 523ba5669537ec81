"""What a person can do about the evening just now, besides playing. A face lists these, and adds none."""

from collections.abc import Iterator
from typing import NamedTuple

from p2pdomino.phrases import Phrase, phrase
from p2pdomino.table.scene import Scene
from p2pdomino.visit import hand, intents
from p2pdomino.words import evening, review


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


def offered(live: Scene) -> Iterator[Act]:
    if live.practice:
        yield Act(phrase("Take back your move"), review.TAKE_BACK[1], intents.TakeBack())
        yield Act(*review.STOP, intents.StopStudying())
    if live.stage == "over" and live.seat is not None and live.outcomes:
        yield Act(*review.ASK, intents.AskReview())
    if live.may_carry_on:
        sure = evening.SURE_TO_CARRY_ON
        yield Act(*evening.CARRY_ON, intents.CarryOnHere(), sure, urgent=True)
    if live.lost_since is not None:
        return
    if live.hosting:
        yield from _seats_to_give(live)
    elif live.seat is None and not live.waits:
        yield Act(*evening.ASK_FOR_SEAT, intents.AskForSeat())
    if live.under_way and not live.practice and (live.seat is not None or live.hosting):
        yield (
            Act(*evening.GO_ON, intents.EndPause())
            if live.paused
            else Act(*evening.PAUSE, intents.PauseTable())
        )
    if live.hosting and live.under_way:
        yield Act(*evening.ADJOURN, intents.StopForNow(), evening.SURE_TO_ADJOURN)
        if not live.outdated:
            yield Act(*evening.END_EARLY, intents.EndEarly(), evening.SURE_TO_END)
    if live.hosting and live.stage == "over":
        yield Act(*evening.TO_LOBBY, intents.ChangeTerms())
    if live.stage == "playing" and live.view and live.view.hand:
        yield from (Act(*evening.SORTS[by], intents.SortHand(by)) for by in hand.sorts(live.view))


def seats_to_give(live: Scene) -> list[tuple[str, int]]:
    """Each name that waits with no promise yet, with each seat that it could have."""
    if not live.hosting or (live.outdated and live.under_way):
        return []
    promised = dict(live.promised)
    seats = [seat for seat in live.open_seats if seat not in promised.values()]
    return [(name, seat) for name in live.waiting if name not in promised for seat in seats]


def _seats_to_give(live: Scene) -> Iterator[Act]:
    for name, seat in seats_to_give(live):
        words = evening.give_seat(live, name, seat)
        yield Act(*words, intents.GrantSeat(name, seat), seat=seat, urgent=True)
