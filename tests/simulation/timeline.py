"""Simulated time: a queue of things to happen, the one source of chance, and the trace."""

import heapq
import itertools
import random


class Violation(Exception):
    """A promise was broken; `check` names which."""

    def __init__(self, check, detail):
        super().__init__(f"{check}: {detail}")
        self.check = check


class Timeline:
    def __init__(self, seed, trace=None):
        self.now = 0.0
        self.chance = random.Random(seed)
        self.trace = trace
        self._queue = []
        self._order = itertools.count()

    def after(self, seconds, action, *args):
        heapq.heappush(self._queue, (self.now + seconds, next(self._order), action, args))

    def run(self, until, done=lambda: False):
        while self._queue and self._queue[0][0] <= until:
            self.now, _, action, args = heapq.heappop(self._queue)
            action(*args)
            if done():
                return
        self.now = until

    def odds(self, probability):
        return self.chance.random() < probability

    def note(self, who, what):
        if self.trace:
            self.trace(f"{self.now:8.3f}  {who:<6} {what}")
