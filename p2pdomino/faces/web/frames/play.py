"""What lies round the table: its heading, the people, your tiles and your buttons."""

import math
from functools import lru_cache

from p2pdomino.client import intents
from p2pdomino.client.narration import evening, moves, prompts, table
from p2pdomino.client.narration import web as say
from p2pdomino.client.narration.marks import table_fact, table_name
from p2pdomino.client.narration.perspective import Perspective
from p2pdomino.client.view_model import ViewModel
from p2pdomino.faces.web.frames import review
from p2pdomino.faces.web.frames.blocks import Part, Viewer, buttons, colour, halves
from p2pdomino.i18n import Text, joined, phrase
from p2pdomino.i18n.translator import Translator
from p2pdomino.node.table_state import TableState
from p2pdomino.rules import DRAW, PASS, Move, Tile, View
from p2pdomino.wire import commands

_MOST_ANSWERS = 3


def head(scene: ViewModel, viewer: Viewer) -> Part:
    shown, view = scene.table, view_of(scene)
    facts: list[Text] = [table.round_name(view), table.boneyard(view)] if view else [table_name(shown.table)]
    facts += [phrase("{count} watching", "{count} watching", count=shown.watchers)] * bool(shown.watchers)
    return {
        "title": viewer.say(shown.rules.title_phrase),
        "facts": viewer.say(joined(facts, " · ")),
        "fact": viewer.say(table_fact(view.public) if view and scene.page == "playing" else ""),
        # The larger sets have a colour for each number.
        "tinted": shown.rules.has_large_set,
    }


def view_of(scene: ViewModel) -> View | None:
    return scene.table.view if scene.page in ("playing", "last_tile", "result") else None


def seats(scene: ViewModel, viewer: Viewer) -> list[Part]:
    """Clockwise, from the viewer's own."""
    shown, view = scene.table, view_of(scene)
    if view is None:
        return []
    you, count = shown.seat, len(shown.players)
    standing, has_teams = _standing(view.public, viewer.translator), len(table.teams_at(shown)[0]) > 1
    parts = []
    for seat in ((step + (you or 0)) % count for step in range(count)):
        player = shown.players[seat]
        away = viewer.say(table.absence(player, viewer.now))
        parts.append(
            standing[seat]
            | {
                "name": viewer.say(scene.perspective.one(seat)) if seat == you else player.name,
                "called": player.name,
                "you": seat == you,
                "colour": colour(shown, seat) if has_teams else seat,
                "tag": viewer.say(table.side_of(shown, seat)) if has_teams else "",
                "turn": scene.page == "playing" and view.turn == seat,
                "away": bool(away),
                "note": away or standing[seat]["note"],
            }
        )
    return parts


@lru_cache(maxsize=16)
def _standing(view: View, translator: Translator) -> list[Part]:
    """What is the same on every phone of one language."""
    return [
        {
            "seat": seat,
            "tiles": tiles,
            "points": table.points(view, seat),
            "label": _holding(tiles, table.points(view, seat), translator),
            "note": translator.say(joined(table.last_act(view.history, seat))),
            "earned": translator.say(moves.last_points(view, seat) or ""),
        }
        for seat, tiles in enumerate(view.counts)
    ]


@lru_cache(maxsize=256)
def _holding(tiles: int, points: int, translator: Translator) -> str:
    return translator.say(
        joined(
            (
                phrase("{count} tile", "{count} tiles", count=tiles),
                phrase("{count} point", "{count} points", count=points),
            )
        )
    )


@lru_cache(maxsize=256)
def _spoken(tile: Tile, translator: Translator) -> str:
    return translator.say(Perspective((), None, spoken=True).tile(tile))


def hand(scene: ViewModel, viewer: Viewer) -> list[Part] | None:
    view = scene.table.view
    if not view or view.seat is None or scene.page not in ("playing", "last_tile"):
        return None
    picked = scene.picked if scene.page == "playing" else None
    playable = {picked.tile, *(ways[0].tile for ways in scene.choices)} if picked else set()
    return [
        {
            "id": str(tile),
            "halves": halves(tile)[:: -1 if tile in scene.turned else 1],
            "label": _spoken(tile, viewer.translator),
            "state": _state(tile, picked, playable),
            "ends": [end.name for end in view.ends if tile.bit & end.fits] or [""]
            if tile in playable
            else [],
        }
        for tile in (scene.hand if scene.page == "playing" else view.hand)
    ]


def _state(tile: Tile, picked: Move | None, playable: set[Tile | None]) -> str:
    if not picked:
        return ""
    return "picked" if tile is picked.tile else "fits" if tile in playable else "idle"


def prompt(scene: ViewModel, viewer: Viewer) -> Part:
    picked = scene.picked if scene.page == "playing" else None
    label: Text = scene.main.label if scene.main else phrase("Waiting…")
    if picked and scene.refused:
        label, picked = phrase("OK"), None
    status = _status(scene)
    # A television need not be told that it is watching, and shows the last move instead.
    quiet = viewer.role == "shared" and status
    return {
        "status": viewer.say(status),
        "clock": viewer.say(_clock(scene.live, viewer.now) if status else None),
        "sentence": viewer.say(None if quiet else scene.sentence),
        "tone": scene.tone,
        "label": viewer.label(label if scene.main else status or label),
        "enabled": scene.main is not None and viewer.role != "shared",
        "tile": [int(picked.touching), int(picked.outward)]
        if picked and picked.tile and not scene.review
        else None,
        "end": picked.end if picked else None,
        "acts": [*_beside(scene, viewer), *review.acts(scene, viewer)] if viewer.role != "shared" else [],
    }


def _status(scene: ViewModel) -> Text | None:
    view = None if scene.review else scene.table.view
    if (
        scene.page != "playing"
        or not view
        or view.turn is None
        or scene.live.lost_since is not None
        or scene.live.paused
        or scene.live.missing
    ):
        return None
    return (
        say.YOUR_TURN
        if view.turn == view.seat
        else phrase("{name}'s turn", name=scene.perspective.names[view.turn])
    )


def _clock(live: TableState, now: float) -> Text | None:
    return (
        None
        if live.turn_ends is None
        else phrase("{seconds} s left", seconds=max(0, math.ceil(live.turn_ends - now)))
    )


def _beside(scene: ViewModel, viewer: Viewer) -> list[Part]:
    """The lesser buttons, beside the main one."""
    picked = None if scene.review else scene.picked
    if scene.page != "playing" or not picked:
        near = (commands.AskForSeat, commands.Change)
        return [viewer.offer(act) for act in scene.acts if isinstance(act.intent, near)]
    acts = [
        viewer.act(prompts.ACT_LABELS[move], commands.Play(str(move), scene.live.turn_id))
        for move in (DRAW, PASS)
        if (move,) in scene.choices and move is not picked
    ]
    turned = (way for way in scene.ways if way.end == picked.end and way is not picked)
    acts += [viewer.act(phrase("Other way round"), intents.PickTile(str(way))) for way in turned]
    if scene.live.hints and sum(map(len, scene.choices)) > 1:
        acts.append(viewer.act(phrase("Hint", context="button"), intents.AskHint()))
    return acts


def notes(scene: ViewModel, viewer: Viewer) -> list[Part]:
    """What everybody should notice: a pause, or the lot."""
    lot = [
        {"name": viewer.say(scene.perspective.one(seat)), "halves": halves(tile)} for seat, tile in scene.lot
    ]
    return [
        *([viewer.heading(evening.paused(scene.live))] if scene.live.paused else []),
        *([{"kind": "lot", "drawn": lot}] if lot else []),
        *viewer.texts(scene.ritual),
    ]


def requests(scene: ViewModel, viewer: Viewer) -> list[Part]:
    """Who waits for an answer, and the answers. They can stay for long, so they cover nothing."""
    urgent = [viewer.offer(act) for act in scene.acts if act.urgent and viewer.role != "shared"]
    if len(urgent) > _MOST_ANSWERS:
        urgent[_MOST_ANSWERS - 1 :] = [viewer.opener(evening.PEOPLE[0], "people")]
    live = scene.live
    somebody_asks = live.claimed or set(live.waiting) - {*live.waiting_gone, *dict(live.promised)}
    concerns = urgent or scene.page == "lobby" or (live.seat is None and somebody_asks)
    return [*viewer.texts(scene.remark if concerns else None), *buttons(urgent)]
