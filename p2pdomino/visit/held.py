"""A round's result, kept on show while it is read, whatever the table does meanwhile."""

import math

from p2pdomino.table.scene import Scene

_WATCHERS_READ = 8
"""Seconds for which a result is held for a watcher, whom the table does not wait for."""


class HeldResult:
    def __init__(self) -> None:
        self.scene: Scene | None = None
        self.since = -math.inf
        self.expected = False
        """A round has ended, and the next scene shows how."""

    def follow(self, live: Scene, now: float) -> None:
        if self.expected and live.outcomes:
            self.scene, self.since = live, now
        elif self.scene and shows_result(live):
            self.scene = live
        elif live.practice:
            self.scene = None  # the last move was taken back
        self.expected = False

    def lapses(self, live: Scene | None) -> float:
        """A watcher follows the table, into a rematch too."""
        watched = self.scene and self.scene.seat is None and live and live.stage != "over"
        return self.since + _WATCHERS_READ if watched else math.inf


def shows_result(scene: Scene) -> bool:
    return scene.stage == "over" or (scene.stage == "between" and bool(scene.outcomes))
