"""The one main action, and the sentence that says what it will do or why there is none."""

from typing import NamedTuple

from p2pdomino.client.narration import prompts, review, table
from p2pdomino.client.narration.perspective import Perspective
from p2pdomino.client.turn import OpenTurn
from p2pdomino.client.view_model import MainAction, MainKind, PageName, Tone
from p2pdomino.i18n import Phrase
from p2pdomino.node.table_state import TableState


class Offer(NamedTuple):
    sentence: Phrase | None
    main: MainAction | None = None
    tone: Tone = ""


def before_play(page: PageName, live: TableState, perspective: Perspective) -> Offer:
    if page == "stranded":
        return Offer(table.stranded(live), tone="warn")
    if page == "dealing":
        return Offer(table.awaited(live) or prompts.DEALING, tone="dim")
    may_start = live.runs and not table.seating_problem(live)
    return Offer(prompts.in_lobby(live, perspective), _main("start") if may_start else None)


def in_pause(live: TableState, perspective: Perspective) -> Offer:
    may_go_on = live.seat is not None or live.runs
    return Offer(prompts.in_pause(live, perspective), _main("unpause") if may_go_on else None)


def relieved(perspective: Perspective) -> Offer:
    return Offer(prompts.RELIEVED.format(button=perspective.button), _main("return"), "warn")


def in_play(live: TableState, turn: OpenTurn | None, perspective: Perspective) -> Offer:
    if turn is None:
        return Offer(
            prompts.out_of_turn(live, perspective), tone="dim" if live.lost_since is None else "warn"
        )
    main = MainAction("play", prompts.ACT_LABELS.get(turn.move, prompts.LABELS["play"]))
    if turn.wants_hint:
        return Offer(prompts.THINKING, main)
    return Offer(prompts.in_turn(turn.view, turn.move, perspective, turn.hints.get(turn.move)), main)


def at_result(live: TableState, held: TableState | None, perspective: Perspective, *, closed: bool) -> Offer:
    if live.practice:
        return Offer(review.after_practice(live.practice.then, perspective), _main("go_on"))
    if live.stage == "over":
        main = _main("rematch") if live.runs and not closed else None
        return Offer(prompts.after_match(live, perspective, closed=closed), main)
    if held or (live.seat is not None and live.players[live.seat].reading):
        return Offer(prompts.going_on(held or live, live, perspective), _main("go_on"))
    return Offer(prompts.between_rounds(live, perspective))


def _main(kind: MainKind) -> MainAction:
    return MainAction(kind, prompts.LABELS[kind])
