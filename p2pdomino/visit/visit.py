"""A visit: events, time and intents in; commands, news and a scene out.

Invariants:
- A turn is answered once: it is dropped with the move, and comes back only with a refusal.
- No move is offered while the table is out of reach.
- The main action rests for a moment after it has acted, so a double press never plays a second move.
- The main action plays only a move that the sentence names: while a refusal is held, it just puts that away.
- A held result stays until the player goes on, whatever the table does meanwhile.
"""

import math
from dataclasses import replace

from p2pdomino.errors import BadInput
from p2pdomino.phrases import Phrase, Text
from p2pdomino.rules import PASS, IllegalMove, Move, View
from p2pdomino.table import events
from p2pdomino.table.scene import Scene
from p2pdomino.visit import advice, intents, offer
from p2pdomino.visit.intents import Command, Intent
from p2pdomino.visit.news import Narrator, News
from p2pdomino.visit.pace import Pace
from p2pdomino.visit.scene import PageName, Talk, VisitScene
from p2pdomino.visit.talk import TalkLog
from p2pdomino.visit.turn import OpenTurn, Picking
from p2pdomino.words import prompts, table
from p2pdomino.words.voice import ENTER, Voice

Output = Command | News
_WATCHERS_READ = 8
"""Seconds for which a result is held for a watcher, whom the table does not wait for."""


class Visit:
    def __init__(self, pace: Pace, *, spoken: bool = False, button: Text = ENTER) -> None:
        """`spoken` and `button` are as in `Voice`."""
        self._pace, self._spoken, self._button = pace, spoken, button
        self.invitations: tuple[str, ...] = ()
        self.done = False
        """The player has left, or has nothing left to look at."""
        self._narrator, self._talk = Narrator(spoken=spoken), TalkLog()
        self._live: Scene | None = None
        self._turn: OpenTurn | None = None
        self._offered = self._answered = 0
        """The ids of the latest turn, and of the latest that was answered. No turn has the id 0."""
        self._result: Scene | None = None
        """The scene at the end of a round, until the player goes on."""
        self._result_due = self._closed = False
        self._round_ended = self._acted = -math.inf
        self._refusal: Phrase | None = None

    @property
    def unanswered(self) -> int | None:
        """For a script, which has no scene: the id of the latest turn, until a move is sent for it."""
        return None if self._offered == self._answered else self._offered

    @property
    def hint_wanted(self) -> View | None:
        return self._turn.view if self._turn and self._turn.wants_hint else None

    # What the table does.

    def hear(self, event: events.Event, now: float) -> list[Output]:
        if isinstance(event, events.Turn):
            self._offered, self._answered = event.id, 0
        reopened = isinstance(event, events.Refused) and event.id == self._offered and event.code != "stale"
        if reopened:
            self._answered = 0
        if self._pace.scripted:
            return []
        told = self._narrator.tell(event)
        outputs: list[Output] = [*told]
        self._result_due |= isinstance(event, events.RoundOver)
        if isinstance(event, events.Changed):
            outputs += self._follow(event.scene, now)
        elif reopened and self._live:
            outputs += self._follow(self._live, now)
        for news in told:
            if news.kind == "refusal":
                self._refusal = news.text
            elif news.kind in ("chat", "notice"):
                self._talk.add(Talk(news.name, news.text), now)
        return outputs

    def table_gone(self) -> None:
        """Final scores that are held stay until they are read, whoever else has gone."""
        self._closed = True
        self.done |= not (self._pace.holds and self._live and self._live.stage == "over")

    def _follow(self, scene: Scene, now: float) -> list[Output]:
        if scene.lost_since is not None:
            scene = replace(scene, turn_id=None)
        before, self._live = self._live, scene
        if before and (before.stage, len(before.players)) != (scene.stage, len(scene.players)):
            self._refusal = None
        return [*self._follow_result(before, scene, now), *self._follow_turn(scene, now)]

    def _follow_result(self, before: Scene | None, scene: Scene, now: float) -> list[Output]:
        if self._result_due and scene.outcomes and self._pace.holds:
            self._result, self._round_ended = scene, now
        elif self._result and _shows_result(scene):
            self._result = scene
        self._result_due = False
        paused = before and (before.stage, len(before.outcomes)) == (scene.stage, len(scene.outcomes))
        return [] if self._pace.reads or paused else self._go_on(scene)

    def _follow_turn(self, scene: Scene, now: float) -> list[Output]:
        if scene.turn_id is None:
            self._answered = 0
        if not (scene.turn_id and scene.turn_id != self._answered and scene.view and scene.view.legal_moves):
            self._turn = None
        elif not self._turn or (self._turn.id, self._turn.view) != (scene.turn_id, scene.view):
            self._turn = turn = OpenTurn(scene.turn_id, scene.view, now)
            self._offered, self._refusal = turn.id, None
            return [News("turn"), News("bell")] if turn.is_new else [News("turn")]
        return []

    # What time does.

    def due(self, now: float) -> float:
        """When `tick` is next needed, or the scene changes by itself."""
        turned = self._round_ended + self._pace.beat
        return min(self._pass_due, self._watcher_due, turned if turned > now else math.inf)

    def tick(self, now: float) -> list[Output]:
        if now >= self._watcher_due:
            self._result = None
        return self._answer(self._turn.id, PASS, now) if self._turn and now >= self._pass_due else []

    @property
    def _pass_due(self) -> float:
        return self._turn.began + self._pace.beat if self._turn and self._turn.forced else math.inf

    @property
    def _watcher_due(self) -> float:
        watched = self._result and self._result.seat is None and self._result.stage != "over"
        return self._round_ended + _WATCHERS_READ if watched else math.inf

    # What the player does.

    def act(self, intent: Intent, now: float) -> list[Output]:
        if isinstance(intent, intents.DoMain) and now < self._acted + self._pace.double_press:
            return []
        refused, self._refusal = self._refusal, None
        try:
            match intent:
                case Command():
                    self._acted = now
                    return [intent]
                case intents.LeaveTable():
                    self.done = True
                case intents.PlayMove():
                    return self._play(intent, now)
                case intents.DoMain():
                    return self._do_main(now, held=refused is not None and self._pace.holds)
                case intents.AskHint():
                    self._open_turn().wants_hint = True
                case _ if isinstance(intent, Picking):
                    self._open_turn().pick(intent)
                    self._acted = -math.inf
        except (IllegalMove, BadInput) as refusal:
            return self.refuse(refusal.phrase)
        return []

    def refuse(self, reason: Phrase) -> list[Output]:
        if self._live:
            reason = self._voice(self._live).respelt(reason, self._live.view)
        self._refusal = reason
        return [News("refusal", reason)]

    def take_hint(self, view: View, move: Move) -> list[Output]:
        """The answer to `hint_wanted`. It is dropped if its turn has gone."""
        if not (self._turn and self._turn.view is view):
            return []
        self._turn.move = self._turn.hint = move
        self._turn.wants_hint = False
        return [News("hint")]

    def _open_turn(self) -> OpenTurn:
        if self._turn is None:
            raise BadInput(table.why_wait(self._live) if self._live else prompts.DEALING)
        return self._turn

    def _play(self, wish: intents.PlayMove, now: float) -> list[Output]:
        self._acted = now
        if self._pace.scripted:
            # The node judges it, so that a script gets a code.
            return self._answer(self._offered if wish.id is None else wish.id, wish.move, now)
        turn = self._open_turn()
        if wish.id not in (None, turn.id):
            raise BadInput(prompts.TURN_IS_OVER)
        return self._answer(turn.id, advice.meant(turn.view, wish.move), now)

    def _answer(self, turn_id: int, move: Move | str, now: float) -> list[Output]:
        if turn_id == self._offered:
            self._answered = turn_id
        self._turn = None
        self._talk.moved(now)
        return [intents.AnswerTurn(str(move), turn_id)]

    def _do_main(self, now: float, *, held: bool) -> list[Output]:
        """`held`: a refusal stood where the sentence would."""
        live, pace = self._live, self._pace
        if live is None:
            return []
        page = self._page(live, now)
        main = self._offer(live, page).main
        outputs: list[Output]
        match main and main.kind:
            case "start":
                outputs = [intents.StartMatch()]
            case "play" if self._turn and not held:
                outputs = self._answer(self._turn.id, self._turn.move, now)
            case "go_on" | "rematch" as kind if now >= self._round_ended + pace.beat + pace.double_press:
                self._result = None
                outputs = [intents.AskRematch()] if kind == "rematch" else self._go_on(live)
            case None if page == "lobby" and live.hosting:
                raise BadInput(table.seating_problem(live))
            case None if page == "playing" and not held and now >= self._acted + pace.beat:
                raise BadInput(table.why_wait(live))
            case _:
                return []
        self._acted = now
        return outputs

    def _go_on(self, live: Scene) -> list[Output]:
        return [intents.ResultRead()] if live.stage == "between" and live.seat is not None else []

    # What there is to see.

    def scene(self, now: float) -> VisitScene | None:
        """None until the table has shown itself."""
        if (live := self._live) is None:
            return None
        page, turn = self._page(live, now), self._turn
        shown = live if page == "stranded" else self._result or live
        sentence, main, tone = self._offer(live, page)
        return VisitScene(
            page=page,
            table=shown,
            live=live,
            voice=self._voice(shown),
            main=main,
            sentence=self._refusal or sentence,
            tone="warn" if self._refusal else tone,
            refused=self._refusal is not None,
            choices=turn.choices if turn else (),
            picked=turn.move if turn else None,
            ways=turn.ways if turn else (),
            thinking=self.hint_wanted is not None,
            talk=self._talk.whole,
            recent=self._talk.recent,
            invitations=self.invitations,
            closed=self._closed,
        )

    def _voice(self, scene: Scene) -> Voice:
        return Voice.of(scene, self._spoken, self._button)

    def _page(self, live: Scene, now: float) -> PageName:
        if live.may_carry_on:
            return "stranded"
        if self._result or _shows_result(live):
            view = (self._result or live).view
            lingers = now < self._round_ended + self._pace.beat
            return "last_tile" if lingers and view and view.turn is None else "result"
        if live.stage == "lobby":
            return "lobby"
        return "playing" if live.stage == "playing" and live.view else "dealing"

    def _offer(self, live: Scene, page: PageName) -> offer.Offer:
        voice = self._voice(live)
        match page:
            case "playing":
                return offer.in_play(live, self._turn, voice)
            case "last_tile":
                return offer.Offer(None)
            case "result":
                return offer.at_result(live, self._result, voice, closed=self._closed)
        return offer.before_play(page, live, voice)


def _shows_result(scene: Scene) -> bool:
    return scene.stage in ("between", "over") and bool(scene.outcomes)
