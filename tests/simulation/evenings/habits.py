"""What a person presses. They see one `ViewModel`, and press only what it offers."""

import math

from p2pdomino.client import intents
from p2pdomino.node.room.presence import HERE
from p2pdomino.wire import commands

_WAITS_SECONDS = 12
"""Before they go on without somebody whom the program cannot vouch for."""


def _is_on_the_way(person):
    """Somebody who has lost a key may be at the table already, in another seat."""
    live = person.model and person.model.live
    has_another = live and live.lost_since is None and live.seat is not None and live.seat not in live.missing
    return person.is_present and not has_another


class Habits:
    def __init__(self, person):
        self._person, self._evening, self._time = person, person.evening, person.time
        self._chance, self._checks = person.time.chance, person.evening.checks

    def act(self, model):
        if self._person.name == "TV":
            return
        chosen = next((act.intent for act in model.acts if self._wants(act, model.live)), None)
        if chosen is None and model.page == "lobby" and model.live.runs:
            chosen = self._set_up(model)
        elif chosen is None and model.main and self._goes_on(model):
            chosen = intents.DoMain()
        if chosen is not None:
            self.press(chosen)

    def press(self, intent):
        model = self._person.model
        self._person.note(f"presses {model.main.kind if isinstance(intent, intents.DoMain) else intent}")
        self._checks.pressed(intent, model.live)
        self._person.screen.press(intent)

    def _wants(self, act, live):
        evening, checks = self._evening, self._checks
        match act.intent:
            # Across a room, people can see who is asking.
            case commands.GiveBack(seats):
                return all(checks.is_true_claim(self._person.program, seat) for seat in seats)
            case commands.GiveSeat(_, seat) if seat in live.claimed:
                return checks.is_true_claim(self._person.program, seat)
            case commands.Decline(seat):
                return not checks.is_true_claim(self._person.program, seat) or (
                    live.stage == "lobby" and live.players[seat].presence is HERE
                )
            case commands.GiveSeat(_, seat):
                holder = checks.holder(self._person.program, seat) if seat < len(live.players) else None
                return not (holder and holder.is_present) and self._time.odds(0.3)
            case commands.AskForSeat():
                return self._person.wish != "watch"
            case commands.StandIn(seat):
                holder = checks.holder(self._person.program, seat)
                holds_up = live.view and live.view.turn == seat and live.stage == "playing"
                if act.urgent:
                    # A table at which no player is here never goes on by itself.
                    deserted = not any(each.presence is HERE and not each.bot for each in live.players)
                    return (evening.is_impatient or deserted) and self._time.odds(0.3)
                return holder and holder.has_walked_off and (holds_up or live.players[seat].reading)
            case commands.CarryOn() if live.host_gone:
                # They can see whether the host's laptop is coming back, and whether another has gone on.
                gone = any(
                    each.owner.away_until > evening.LAST_SECOND and each.room for each in evening.laptops
                )
                taken = any(each.has_the_room for each in evening.laptops if each.owner.away_until < math.inf)
                return gone and not (evening.hosts or taken) and checks.has_stood_still(_WAITS_SECONDS * 2)
            case commands.CarryOn():
                coming = [checks.holder(self._person.program, seat) for seat in live.missing]
                if live.may_go_on:
                    return not any(each and _is_on_the_way(each) for each in coming) and self._time.odds(0.3)
                return checks.has_stood_still(_WAITS_SECONDS * (1 if evening.has_lost_a_laptop else 4))
            case commands.LetIn():
                return self._time.odds(0.3)
        return False

    def _goes_on(self, model):
        if model.main.kind == "play":
            return not self._evening.is_gathering
        return model.main.kind not in ("rematch", "unpause") or self._time.odds(0.4)

    def _set_up(self, model):
        """With the buttons that a lobby has for whoever runs it: the game, bots, and each seat's cross."""
        live, evening = model.live, self._evening
        seats, allowed = len(live.players), live.rules.players
        gone = [n for n, each in enumerate(live.players) if each.presence is not HERE and not each.hosting]
        bots = [n for n, each in enumerate(live.players) if each.bot]
        waiting = set(live.waiting) - set(live.waiting_gone)
        if self._time.odds(0.15) and not evening.is_calm:
            return evening.another_game()
        if gone and self._time.odds(0.1) and (waiting or not evening.is_calm):
            return commands.Remove(seat := self._chance.choice(gone), live.players[seat].name)
        if bots and waiting:
            return commands.Remove(bots[0], live.players[bots[0]].name)
        if seats < min(allowed):
            return commands.AddBot("easy") if self._time.odds(0.3) else None
        ready = evening.has_everybody_come() if evening.is_calm else self._time.odds(0.3)
        return intents.DoMain() if model.main and ready else None
