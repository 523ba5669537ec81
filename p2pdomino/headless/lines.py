"""The shapes of the JSON lines, out and in."""

import codecs
import json
import operator
from functools import reduce
from typing import Any

import msgspec

from p2pdomino.practice.session import CuedTurn
from p2pdomino.rules import Award, View
from p2pdomino.table import events
from p2pdomino.table.events import Event
from p2pdomino.visit import intents
from p2pdomino.wire import commands
from p2pdomino.wire.text import clean

Line = dict[str, Any]


class PlayFrom(msgspec.Struct, frozen=True, tag="play_on"):
    """Against bots, after `at` moves of a finished round: a review's decisions are placed the same way."""

    round: int
    at: int


_STUDYING = (intents.AskReview, intents.TakeBack, intents.StopStudying, PlayFrom)
_DECODER = msgspec.json.Decoder(reduce(operator.or_, [*commands.PUBLIC, *_STUDYING]))


def read(text: bytes, unanswered: int | None) -> intents.Intent | PlayFrom | events.Refused:
    try:
        wish: intents.Intent | PlayFrom = _DECODER.decode(text.removeprefix(codecs.BOM_UTF8))
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        problem = f"That line is not a move, chat or other command: {clean(str(error), 120)}."
        return events.Refused("bad_line", problem, unanswered)
    return wish


def encoded(line: Line) -> bytes:
    return json.dumps(line, separators=(",", ":")).encode() + b"\n"


def line_of(event: Event) -> Line | None:
    match event:
        case events.Moved(seat, move, by, awards):
            scored = {"awards": list(map(_award, awards))} if awards else {}
            return {"type": "moved", "seat": seat, "move": str(move), "by": by, **scored}
        case events.Turn(turn, view):
            return {
                "type": "turn",
                "id": turn,
                "legal": list(map(str, view.legal_moves)),
                "view": view_of(view),
            } | ({"suggested": str(event.suggested)} if isinstance(event, CuedTurn) else {})
        case events.Joined(seat, name, you):
            return {"type": "joined", "seat": seat, "name": name} | ({"you": True} if you else {})
        case events.Started(rules, names, seat, sealed):
            game = {"game": rules.game, "rules": rules.house, "sealed": sealed}
            return {"type": "started", "seat": seat, "names": names, **game}
        case events.Refused(code, message, turn):
            return {"type": "refused", "id": turn, "code": code, "message": message}
        case events.Chat(name, text):
            return {"type": "chat", "name": name, "text": text}
        case events.Notice(code, message, seat, name=name):
            named = {"name": name} if name else {}
            return {"type": "notice", "code": code, "seat": seat, **named, "message": message}
        case events.RoundOver():
            return {
                "type": "round_over",
                "round": event.number,
                "winners": event.winners,
                "scores": event.scores,
                "totals": event.totals,
                "blocked": event.blocked,
                "hands": [list(map(str, hand)) for hand in event.hands],
                "unseeded": event.unseeded,
                "verified": True,
                "awards": list(map(_award, event.awards)),
            }
        case events.MatchOver(winners, totals, early, wins):
            return {"type": "match_over", "winners": winners, "totals": totals, "wins": wins} | (
                {"early": True} if early else {}
            )
    return None


def failed_round(problem: str) -> Line:
    nothing: Line = {key: [] for key in ("winners", "scores", "totals", "hands", "unseeded", "awards")}
    return {
        "type": "round_over",
        "round": None,
        "blocked": False,
        **nothing,
        "verified": False,
        "message": problem,
    }


def _award(award: Award) -> Line:
    call = award.reason.call
    return {
        "code": award.reason.code,
        "call": call and str(call),
        "seats": award.seats,
        "points": award.points,
        "figures": award.figures,
        "text": str(award.phrase),
    }


def view_of(view: View) -> Line:
    return {
        "seat": view.seat,
        "round": view.number,
        "hand": list(map(str, view.hand)),
        "ends": [{"name": end.name, "shows": str(end.shows)} for end in view.ends],
        "counts": view.counts,
        "boneyard": view.boneyard,
        "scores": view.scores,
        "totals": view.totals,
    }
