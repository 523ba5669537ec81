"""What the plain mode says unasked: the news, and then what is wanted of the player."""

from collections.abc import Sequence
from dataclasses import replace

from p2pdomino.client.acts import seats_to_give, seats_to_give_back
from p2pdomino.client.narration import evening, moves, prompts, reports, review, table, web
from p2pdomino.client.news import News
from p2pdomino.client.view_model import ViewModel
from p2pdomino.faces.plain.console import Console
from p2pdomino.faces.plain.typed import may_choose
from p2pdomino.faces.web import qr
from p2pdomino.i18n import Phrase, sentences
from p2pdomino.node.phrases import NOT_ADJOURNED, SEAT_IS_YOURS
from p2pdomino.node.room.presence import GONE
from p2pdomino.node.table_state import TableState
from p2pdomino.rules import Line, View


class Announcer:
    def __init__(self, console: Console) -> None:
        self._console = console
        self._link = ""
        self._wait: Phrase | None = None
        self._before: ViewModel | None = None
        self._saw_start = self._introduced = self._ends_known = False

    def announce(self, news: Sequence[News], scene: ViewModel | None, now: float) -> None:
        if self._before is None and scene and self._console.terminal.typed and _is_well_under_way(scene.live):
            news = _since_the_last_move(news)
        kinds, say = {each.kind for each in news}, self._console.say
        self._saw_start |= "start" in kinds
        for each in news:
            text = self._console.translator.say(each.sentence)
            # A refusal can begin with a tile, which is a word here.
            say(text[:1].upper() + text[1:] if each.kind == "refusal" else text)
        if scene is None:
            return
        if any(each.kind == "refusal" and str(NOT_ADJOURNED) in str(each.text) for each in news):
            say(reports.TO_SAVE)
        if scene.review:
            # A review is told all at once, so the next lobby need not wait behind it.
            if scene.live.stage == "lobby":
                self._follow(scene, now)
            self._before = scene
            if "review" in kinds and scene.review.progress is None and self._console.terminal.typed:
                say(review.IN_REVIEW if scene.review.moments else review.TO_QUIT)
            return
        self._follow(scene, now)
        self._ends_known = "move" in kinds or (self._ends_known and "round" not in kinds)
        if "turn" in kinds and scene.live.view:
            self._offer(scene, scene.live.view, now)
        if "hint" in kinds:
            say(scene.sentence)
        if "bell" in kinds and self._console.terminal.typed:
            self._console.ring()

    def _follow(self, scene: ViewModel, now: float) -> None:
        before, self._before = self._before, scene
        live, say = scene.live, self._console.say
        entered = before is None or before.live.stage != live.stage
        if scene.links and scene.links.guests != self._link:
            self._link = scene.links.guests
            # A listener has no use for the code, but a table that only serves is run in this mode too.
            if live.seat is None:
                self._console.show_code(qr.in_half_blocks(self._link))
            say(*web.invitation(scene.links), web.advice(scene.links))
        if live.stage == "lobby":
            if entered or (before and _terms(before) != _terms(scene)):
                say(*reports.lobby(live, scene.invitations))
            elif before and (before.live.runs, before.live.runner) != (live.runs, live.runner):
                say(None if before.live.runs and live.runs else reports.who_starts(live))
            if entered or (before and _seating(before) != _seating(scene)):
                say(reports.seats(live, now))
        elif live.practice:
            say(None if before and before.live.practice else review.IN_PRACTICE)
        elif before is None and not self._saw_start:
            say(*reports.arrival(live, scene.perspective, now))
        if not (before and (before.tally == scene.tally or before.live.practice)):
            say(scene.tally)
        if live.runs:
            self._tell_of_queue(before.live if before and before.live.runs else None, live)
        self._tell_of_people(before.live if before else None, scene)
        self._tell_of_wait(scene)
        if live.unsaved and not (before and before.live.unsaved):
            say(sentences(evening.loss(live), reports.TO_SAVE))
        if scene.main and scene.main.kind == "unpause" and not (before and before.live.paused):
            say(reports.TO_UNPAUSE)
        if live.host_gone:
            if not before or _hostless(before.live) != _hostless(live):
                say(sentences(table.without_host(live), reports.CARRY_ON if live.may_carry_on else None))
        elif scene.page == "stranded":
            if not (before and before.page == "stranded" and before.live.missing == live.missing):
                say(sentences(table.stranded(live), table.way_back(live), reports.CARRY_ON))
        elif live.seat is not None and self._console.terminal.typed:
            if live.stage == "over" and entered:
                say(reports.after_match(live), review.AFTER_MATCH if live.outcomes else None)
            elif (
                live.stage == "between"
                and scene.main
                and not live.paused
                and (entered or not (before and before.main))
            ):
                say(scene.sentence)

    def _tell_of_queue(self, before: TableState | None, live: TableState) -> None:
        say = self._console.say
        if before is None or _queue(before) != _queue(live):
            offers = [reports.seat_to_give(live, *pair) for pair in seats_to_give(live)]
            say(*offers, evening.queue(replace(live, claimed=())) if not offers else None)
        if (claimed := seats_to_give_back(live)) and not (before and seats_to_give_back(before) == claimed):
            say(reports.seat_to_give_back(live, claimed))

    def _tell_of_people(self, before: TableState | None, scene: ViewModel) -> None:
        live, say = scene.live, self._console.say
        if live.is_relieved and not (before and before.is_relieved):
            say(prompts.RELIEVED.format(button=scene.perspective.button))
        elif before and before.is_relieved and live.under_way and not live.is_relieved:
            say(SEAT_IS_YOURS)
        if live.claims != (before.claims if before else None):
            say(prompts.claiming(live))
            if live.seat is not None and scene.hand and not scene.choices:
                say(reports.hand(scene.hand, scene.perspective, scene.turned))
        if _waits(live) and not (before and _waits(before)):
            say(prompts.for_a_seat(live))
        if before and before.runs and live.runs and before.barred != live.barred:
            say(reports.kept_out(live.barred))

    def _tell_of_wait(self, scene: ViewModel) -> None:
        """For whom the table waits, and what can be typed about it: once, and again when that changes."""
        live, wait = scene.live, None
        may_act = live.seat is not None or live.runs
        overdue = next((each.name for each in live.players if each.overdue), None)
        if scene.page == "stranded":
            pass
        elif unconfirmed := table.unconfirmed(live):
            wait = unconfirmed
        elif live.missing:
            may_go_on = live.may_go_on and may_act
            wait = (
                sentences(table.still_missing(live), reports.CARRY_ON) if may_go_on else table.awaited(live)
            )
        elif overdue and may_act and not live.claimed:
            wait = reports.bot_to_stand_in(overdue)
        elif live.stage == "between" and live.outcomes and not scene.main and self._console.terminal.typed:
            wait = prompts.still_reading(live, scene.perspective)
        elif live.lost_since is not None:
            return
        elif not (live.paused or overdue) and (seat := table.held_up_by(live)) is not None:
            wait = table.absent_mover(live, reports.bot_to_stand_in(live.players[seat].name))
        if wait != self._wait:
            self._console.say(wait)
        self._wait = wait

    def _offer(self, scene: ViewModel, view: View, now: float) -> None:
        say, perspective = self._console.say, scene.perspective
        # The ends of a line come with each tile that is laid, and a draw changes no end.
        laid, drew = bool(view.history and view.history[-1].move.tile), view.drawn is not None
        known = drew or (laid and self._ends_known and isinstance(view.layout, Line))
        say(reports.your_turn(scene.live, view, perspective, now, ends_known=known))
        if scene.picked is None or not may_choose(scene):
            return
        say(
            reports.options(scene.choices, view, perspective),
            sentences(
                moves.action(view, scene.picked, perspective), moves.effect(view, scene.picked, perspective)
            ),
            None if drew else reports.hand(scene.hand, perspective, scene.turned),
            None if self._introduced else reports.FIRST_TURN,
        )
        self._introduced = True


def _is_well_under_way(live: TableState) -> bool:
    """A first scene can hold a few moves even for somebody who was there at the start."""
    return live.under_way and bool(
        live.outcomes or (live.view and len(live.view.history) >= live.view.players)
    )


def _since_the_last_move(news: Sequence[News]) -> list[News]:
    """Whoever comes late is sent the whole match, and would have to listen to all of it."""
    past = max((at for at, each in enumerate(news, 1) if each.kind in ("move", "result")), default=0)
    promises = {table.promise(sealed) for sealed in (False, True)}
    return [each for each in news[past:] if each.kind not in ("start", "round") and each.text not in promises]


def _hostless(live: TableState) -> object:
    return live.host_gone, live.may_carry_on


def _waits(live: TableState) -> bool:
    return live.waits and live.claims is None and live.under_way


def _terms(scene: ViewModel) -> object:
    live = scene.live
    return scene.invitations, live.rules, live.sealed, live.turn_seconds, live.hints


def _queue(live: TableState) -> object:
    return live.waiting, live.waiting_gone, seats_to_give(live)


def _seating(scene: ViewModel) -> object:
    """A phone that is locked for a moment is no news."""
    return [(each.name, each.bot, each.reading, each.presence is GONE) for each in scene.live.players]
