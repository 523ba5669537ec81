"""Events as sentences. The plain mode prints them all; the full screen and the replay show some."""

from collections.abc import Iterator, Sequence

from p2pdomino.record.outcome import Outcome, Void
from p2pdomino.rules import DRAW, PASS, Line, Rules, View, summary
from p2pdomino.rules.phrases import counted, listed
from p2pdomino.table import events
from p2pdomino.table.replay import Frame
from p2pdomino.table.scene import Scene
from p2pdomino.ui.words import Names, count_sum, promise, round_name

_BY = {"stand_in": " (by a stand-in)", "clock": " (time ran out)"}


class Narrator:
    """Follows one table. An event that needs the names or the layout waits for the scene that follows it."""

    def __init__(self) -> None:
        self._scene: Scene | None = None
        self._waiting: list[events.Event] = []
        self._round: tuple[int, int] | None = None

    def tell(self, event: events.Event) -> list[str]:
        if isinstance(event, events.Changed):
            return self._catch_up(event.scene)
        if not self._waiting and isinstance(event, events.Chat | events.Notice | events.Refused):
            return [_aside(event)]
        self._waiting.append(event)
        return []

    def _catch_up(self, scene: Scene) -> list[str]:
        before, self._scene = self._scene, scene
        waiting, self._waiting = self._waiting, []
        ended = any(isinstance(event, events.RoundOver) for event in waiting)
        lines: list[str] = []
        for event in waiting:
            if isinstance(event, events.Started):
                self._round = None
            if isinstance(event, events.Moved) and not ended:
                lines += self._new_round(scene)
            lines += _sentences(event, scene, before)
            if event is last_move(waiting):
                lines += _points_scored(event, scene, before)
        return lines + self._new_round(scene)

    def _new_round(self, scene: Scene) -> list[str]:
        if scene.stage != "playing" or not scene.view or self._round == (scene.view.number, len(scene.voids)):
            return []
        self._round = (scene.view.number, len(scene.voids))
        return [f"{round_name(scene.view)}."]


def of_frames(frames: Sequence[Frame]) -> Iterator[tuple[Frame, list[str]]]:
    narrator = Narrator()
    for frame in frames:
        yield (
            frame,
            [line for event in (*frame.events, events.Changed(frame.scene)) for line in narrator.tell(event)],
        )


def last_move(waiting: Sequence[events.Event]) -> events.Moved | None:
    return next((event for event in reversed(waiting) if isinstance(event, events.Moved)), None)


def _aside(event: events.Chat | events.Notice | events.Refused) -> str:
    # Quotation marks keep a chat line from passing for the game's own words.
    return f'{event.name} says: "{event.text}"' if isinstance(event, events.Chat) else event.message


def _sentences(event: events.Event, scene: Scene, before: Scene | None) -> list[str]:
    names = Names.of(scene)
    match event:
        case events.Chat() | events.Notice() | events.Refused():
            return [_aside(event)]
        case events.Joined():
            return [joined(event)]
        case events.Started():
            players = listed(event.names, "and")
            return [f"The match begins: {summary(event.rules)}, with {players}.", promise(event.sealed)]
        case events.Moved():
            return [moved(event, names, scene.view or (before.view if before else None))]
        case events.RoundOver(number) if number <= len(scene.outcomes):
            outcome = scene.outcomes[number - 1]
            sheet = [_hand_line(outcome, names, seat, scene.rules) for seat in range(len(scene.players))]
            return [round_result(outcome, names), *sheet, verdict(outcome, names)]
        case events.MatchOver():
            totals = ", ".join(f"{names.one(seat)} {total}" for seat, total in enumerate(event.totals))
            won = match_result(event.winners, names, scene.rules)
            return [f"{won} Final totals: {totals}.", *filter(None, [voids(scene.voids)])]
    return []


def _points_scored(event: events.Moved, scene: Scene, before: Scene | None) -> list[str]:
    view, earlier = scene.view, before.view if before else None
    if not view or not isinstance(view.layout, Line) or not view.layout.count or not event.move.tile:
        return []
    had = earlier.scores[event.seat] if earlier and earlier.number == view.number else 0
    if view.scores[event.seat] <= had:
        return []
    scorer = Names.of(scene).do([event.seat], "score")
    return [f"The ends make {count_sum(view.layout)}: {scorer} {sum(view.layout.count)}."]


def joined(event: events.Joined) -> str:
    return f"{event.name} sat down."


def moved(event: events.Moved, names: Names, view: View | None) -> str:
    move = event.move
    if move.end == f"t{event.seat}":
        whose = "your" if event.seat == names.you else "their"
        did = f"played {move.touching}-{move.outward} on {whose} own train"
    elif move.tile:
        did = f"played {move.touching}-{move.outward}{names.place(move, view) if view else ''}"
    else:
        did = {DRAW: "drew a tile", PASS: "passed"}[move]
    return f"{names.one(event.seat)} {did}{_BY.get(event.by, '')}."


def round_result(outcome: Outcome, names: Names) -> str:
    result, number = outcome.result, outcome.number
    if not result.winners:
        return f"Round {number} is blocked, and tied: nobody wins it."
    won = names.do(result.winners, "win")
    if result.blocked:
        return f"Round {number} is blocked: no tile fits. {won} it with the lightest hand."
    if result.cut_short:
        return f"{won} round {number} by reaching the target."
    if len(result.winners) > 1 and result.won_by is not None:
        return f"{won} round {number}. {names.one(result.won_by)} played every tile."
    return f"{won} round {number} by playing every tile."


def _hand_line(outcome: Outcome, names: Names, seat: int, rules: Rules) -> str:
    hand = outcome.result.hands[seat]
    held = f"{' '.join(map(str, hand))} left, worth {sum(map(rules.cost, hand))}" if hand else "no tiles left"
    return f"{names.one(seat)}: {held}. Scored {outcome.result.scores[seat]}, total {outcome.totals[seat]}."


def verdict(outcome: Outcome, names: Names) -> str:
    checked = "Audit passed: the deal, every move and the scores are verified."
    if not outcome.unseeded:
        return checked
    return f"{checked} {names.some(outcome.unseeded)} missed the shuffle, and had no say in it."


def match_result(winners: tuple[int, ...], names: Names, rules: Rules) -> str:
    if not winners:
        return "The match is over."
    if winners in rules.teams(len(names.names)):
        return f"Match over: {names.do(winners, 'win')}!"
    return f"Match over: {names.some(winners)} share the win."


def voids(dropped: tuple[Void, ...]) -> str:
    if not dropped:
        return ""
    each = (
        f"round {void.number}" + (f" ({listed(void.missing, 'and')} missing)" if void.missing else "")
        for void in dropped
    )
    return f"{counted(len(dropped), 'void round')}, dealt again: {', '.join(each)}."
