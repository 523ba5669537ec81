"""What stands at the other side of a client, with no node and a clock that moves only when told to."""

import random
from collections import deque
from dataclasses import replace

from p2pdomino.client.news import News
from p2pdomino.client.pace import DRAWN
from p2pdomino.client.state import ClientState
from p2pdomino.node import events
from p2pdomino.node.projection import end_of_round
from p2pdomino.node.record.outcome import Outcome
from p2pdomino.rules import Match
from p2pdomino.screens.table import result
from p2pdomino.wire import commands
from tests.faces.terminal.states import playing


class BareClient:
    """A client with no face: it keeps the commands and the news that come out."""

    def __init__(self, state=None, *happened, pace=DRAWN, **options):
        self.state, self.now, self.outputs = ClientState(pace, **options), 1000.0, []
        if state:
            self.sees(state, *happened)

    def hears(self, *happened):
        for event in happened:
            self.outputs += self.state.hear(event, self.now)
        return self

    def sees(self, state, *happened):
        return self.hears(*happened, events.Changed(state))

    def does(self, *wishes):
        for intent in wishes:
            self.outputs += self.state.act(intent, self.now)
        return self

    def waits(self, seconds):
        """Ticks only when the client asks for it, as its runner does."""
        due, self.now = self.state.due(self.now), self.now + seconds
        if due <= self.now:
            self.outputs += self.state.tick(self.now)
        return self

    @property
    def model(self):
        return self.state.model(self.now)

    @property
    def sentence(self):
        return str(self.model.sentence)

    @property
    def commands(self):
        return [output for output in self.outputs if isinstance(output, commands.Command)]

    def news(self, *kinds):
        told = (each for each in self.outputs if isinstance(each, News) and each.kind in kinds)
        return [str(line) for each in told for line in result.spoken(each)]


class SoloTable:
    """Stands where the connection would: seat 0 is the visitor's, and chance plays the rest."""

    invitations = ()
    links = None

    def __init__(self, rules, players, seed, people=None):
        self._match, self._chance = Match(rules, players, seed), random.Random(seed)
        self._outcomes = ()
        self.events = deque()
        self._game = self._match.deal()
        self._people = people or playing(self._game).players
        names = tuple(player.name for player in self._people)
        self.events.append(events.Started(rules, names, 0, False))
        self._play_on()

    def submit(self, command):
        match command:
            case commands.Play(move, turn_id):
                assert (self._game.turn, turn_id) == (0, playing(self._game).turn_id)
                self._move(move)
                self._play_on()
            case commands.Ready():
                assert self._game.turn is None
                self._game = self._match.deal()
                self._play_on()
            case _:
                assert isinstance(command, commands.Reading | commands.KeepOrder)

    def _move(self, move):
        self.events.append(events.Moved(self._game.turn, self._game.play(move), "player"))

    def _show(self, **changes):
        state = playing(self._game, outcomes=self._outcomes, players=self._people, **changes)
        self.events.append(events.Changed(state))

    def _play_on(self):
        game, match = self._game, self._match
        while game.turn is not None:
            self._show()
            if game.turn == 0:
                return
            self._move(self._chance.choice(game.legal_moves()))
        match.add(game.result)
        self._outcomes += (Outcome(len(self._outcomes) + 1, game.result, match.totals),)
        self.events.append(end_of_round(self._outcomes[-1]))
        if match.over:
            self.events.append(events.MatchOver(match.winners, match.totals))
        self._people = tuple(replace(player, reading=not match.over) for player in self._people)
        self._show(stage="over" if match.over else "between", winners=match.winners)
