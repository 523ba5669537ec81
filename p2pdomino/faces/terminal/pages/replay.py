"""Stepping forward and back through a match, with every hand face up in the rounds that were finished."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from p2pdomino.client import news
from p2pdomino.client.narration.perspective import Perspective
from p2pdomino.client.narration.table import points
from p2pdomino.client.practice.exercise import Exercise
from p2pdomino.errors import BadInput
from p2pdomino.faces.terminal.drawing.board import draw_board, rows_wanted, sizes_for
from p2pdomino.faces.terminal.drawing.canvas import Canvas, shorten, width_of
from p2pdomino.faces.terminal.drawing.chrome import SCORES, TABLE, KeyHint, draw_keys, draw_too_small
from p2pdomino.faces.terminal.drawing.hands import spread
from p2pdomino.faces.terminal.drawing.sheet import draw_result
from p2pdomino.faces.terminal.drawing.table import draw_heading
from p2pdomino.faces.terminal.pages.overlays import OPENERS, REPLAY_KEYS, Overlay
from p2pdomino.faces.terminal.pages.page import MessagePage, Page
from p2pdomino.faces.terminal.pages.review import PLAY_ON
from p2pdomino.i18n import Phrase, Text, phrase, sentences
from p2pdomino.node.events import Chat, MatchOver, RoundOver
from p2pdomino.node.replay import Frame
from p2pdomino.rules import View

_KEYS = [
    KeyHint("←", phrase("back", context="key"), "left"),
    KeyHint("→", phrase("forward", context="key"), "right"),
    KeyHint("↑↓", phrase("round", context="key"), "down"),
    PLAY_ON,
    TABLE,
    KeyHint("Home/End", phrase("first, last", context="key"), "end"),
    SCORES,
    KeyHint("q", phrase("quit", context="key"), "q"),
]


class Replay(Page):
    def __init__(self, frames: Sequence[Frame]) -> None:
        # A frame that ends a round is shown twice: as the table, and then as the score sheet.
        self._steps: list[tuple[Frame, list[Phrase], bool]] = []
        for frame, told in news.of_frames(frames):
            lines = [each.sentence for each in told]
            ends = any(isinstance(event, RoundOver | MatchOver) for event in frame.events)
            if not ends or news.last_move(frame.events):
                self._steps.append((frame, lines[:1] if ends else lines, False))
            if ends:
                self._steps.append((frame, [], True))
        self._at = 0
        self.exercise: Exercise | None = None
        """Set, with `done`, when the player wants to play on from here."""
        self._overlay: Overlay | None = None

    def press(self, key: str) -> None:
        last = len(self._steps) - 1
        if self._overlay:
            self._overlay = self._overlay if self._overlay.press(key) else None
        elif key in ("q", "Q", "escape") or not self._steps:
            self.done = True
        elif key in ("p", "P"):
            final, shown = (self._steps[at][0].scene for at in (last, self._at))
            with suppress(BadInput):  # The page says already that an unfinished round's hands are hidden.
                self.exercise, self.done = Exercise.in_replay(final, shown), True
        elif key in OPENERS:
            self._overlay = Overlay(OPENERS[key], REPLAY_KEYS)
        elif key in ("up", "down"):
            starts = [0, *(at + 1 for at, step in enumerate(self._steps[:-1]) if step[2]), last]
            before, after = [at for at in starts if at < self._at], [at for at in starts if at > self._at]
            self._at = max(before, default=0) if key == "up" else min(after, default=last)
        else:
            step = {"right": 1, "enter": 1, " ": 1, "left": -1, "backspace": -1, "home": -last, "end": last}
            self._at = max(0, min(last, self._at + step.get(key, 0)))

    def draw(self, canvas: Canvas) -> None:
        if not self._steps:
            MessagePage(phrase("Nothing was played in this record."), phrase("Replay")).draw(canvas)
            return
        frame, lines, is_result = self._steps[self._at]
        body = canvas.part(0, 0, canvas.width, canvas.height - 1)
        step = phrase("Step {step} of {steps}", step=self._at + 1, steps=len(self._steps))
        if self._overlay:
            past = (step[0] for step in self._steps[: self._at + 1] if not step[2])
            talk = [(said.name, said.text) for seen in past for said in seen.events if isinstance(said, Chat)]
            self._overlay.draw(body, replace(frame.scene, hints=True), talk, None)
        elif is_result:
            draw_result(body, frame.scene, step)
        else:
            _draw_frame(body, frame, step, sentences(*lines))
        draw_keys(canvas, self._overlay.keys() if self._overlay else _KEYS)


def _draw_frame(canvas: Canvas, frame: Frame, step: Text, sentence: Text) -> None:
    scene, view = frame.scene, frame.scene.view
    rows = canvas.height - 4
    if view and rows - len(scene.players) < rows_wanted(view, rows)[1]:
        draw_too_small(canvas)
        return
    draw_heading(canvas, scene, view)
    used = _draw_hands(canvas.part(0, 1, canvas.width, rows), frame, view) if view else 0
    felt = canvas.part(0, 1 + used, canvas.width, rows - used, "felt")
    if view:
        draw_board(felt, view, None, Perspective.of(scene))
    bar = canvas.part(0, 1 + rows, canvas.width, 1, "bar")
    x = bar.spans(1, 0, [(step, "bold")])
    if view and frame.hands is None:
        bar.spans(x, 0, [("  ·  ", "dim"), (phrase("The hands of an unfinished round stay hidden."), "dim")])
    canvas.paragraph(1, 2 + rows, sentence)


def _draw_hands(canvas: Canvas, frame: Frame, view: View) -> int:
    """Returns the rows that were used."""
    names = [shorten(player.name, canvas.width // 7, 2) for player in frame.scene.players]
    left = max(map(width_of, names)) + 12
    room = max(
        len(names), min(canvas.height - rows_wanted(view, canvas.height - len(names))[0], canvas.height // 2)
    )
    tiles = spread(frame.hands or [()] * len(names), sizes_for(view.rules), canvas.width - left, room)
    rack = canvas.part(0, 0, canvas.width, tiles.height, "rack")
    tiles.draw(rack.part(left, 0, rack.width - left, rack.height))
    for seat, name in enumerate(names):
        y, in_turn = tiles.middle(seat), seat == view.turn
        rack.put(0, y, ("► " if in_turn else "  ") + name, "accent" if in_turn else "bold")
        rack.put(
            left - 10, y, canvas.say(phrase("{count} pt", "{count} pts", count=points(view, seat))).rjust(9)
        )
        if frame.hands is None:
            down = phrase("{count} face down", "{count} face down", count=view.counts[seat])
            rack.spans(left + 1, y, [(down, "dim")])
    return tiles.height
