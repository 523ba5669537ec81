"""What lies round the table: its heading, the people, your tiles and your buttons."""

from collections.abc import Iterator
from functools import lru_cache

from p2pdomino.client import intents
from p2pdomino.client.acts import STOP_PRACTISING
from p2pdomino.client.narration import evening, moves, prompts, review, table
from p2pdomino.client.narration.perspective import Perspective
from p2pdomino.client.view_model import ViewModel
from p2pdomino.faces.web.frames.blocks import Json, Painter, buttons, halves
from p2pdomino.i18n import Text, joined, phrase
from p2pdomino.i18n.translator import Translator
from p2pdomino.rules import DRAW, PASS, Move, Tile, View
from p2pdomino.screens.blocks import Heading, paragraphs
from p2pdomino.screens.table import index, result
from p2pdomino.screens.table.viewer import Viewer, action_of, colour
from p2pdomino.wire import commands

YOUR_TURN = phrase("Your turn", context="page")
_MOST_ANSWERS = 3


def head(model: ViewModel, paint: Painter) -> Json:
    shown, view = model.table, view_of(model)
    facts = [table.round_name(view), table.boneyard(view)] if view else [table.table_name(shown.table)]
    if shown.watchers:
        facts.append(phrase("{count} watching", "{count} watching", count=shown.watchers))
    return {
        "title": paint.say(shown.rules.title_phrase),
        "facts": paint.say(joined(facts, " · ")),
        "fact": paint.say(moves.table_fact(view.public) if view and model.page == "playing" else ""),
        # The larger sets have a colour for each number.
        "tinted": shown.rules.has_large_set,
    }


def view_of(model: ViewModel) -> View | None:
    return model.table.view if model.page in ("playing", "last_tile", "result") else None


def turn_of(model: ViewModel) -> int | None:
    """The turn that the page is offering."""
    return model.live.turn_id if model.page == "playing" and model.picked else None


def seats(viewer: Viewer, paint: Painter) -> list[Json]:
    """Clockwise, from the viewer's own."""
    model, shown, view = viewer.model, viewer.model.table, view_of(viewer.model)
    if view is None:
        return []
    you, count = shown.seat, len(shown.players)
    standing, has_teams = _standing(view.public, paint.translator), len(table.teams_at(shown)[0]) > 1
    parts = []
    for seat in ((step + (you or 0)) % count for step in range(count)):
        player = shown.players[seat]
        away = paint.say(table.absence(player, viewer.now))
        person = {
            "name": paint.say(model.perspective.one(seat)) if seat == you else player.name,
            "called": player.name,
            "you": seat == you,
            "colour": colour(shown, seat),
            "tag": paint.say(table.side_of(shown, seat)) if has_teams else "",
            "turn": model.page == "playing" and view.turn == seat,
            "away": bool(away),
            "note": away or standing[seat]["note"],
        }
        parts.append(standing[seat] | person)
    return parts


@lru_cache(maxsize=16)
def _standing(view: View, translator: Translator) -> list[Json]:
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
    held = phrase("{count} tile", "{count} tiles", count=tiles)
    return translator.say(joined((held, phrase("{count} point", "{count} points", count=points))))


@lru_cache(maxsize=256)
def _spoken(tile: Tile, translator: Translator) -> str:
    return translator.say(Perspective((), None, spoken=True).tile(tile))


def hand(model: ViewModel, paint: Painter) -> list[Json] | None:
    view = model.table.view
    if not view or view.seat is None or model.page not in ("playing", "last_tile"):
        return None
    picked = model.picked if model.page == "playing" else None
    playable = {picked.tile, *(ways[0].tile for ways in model.choices)} if picked else set()
    return [
        {
            "id": str(tile),
            "halves": halves(tile)[:: -1 if tile in model.turned else 1],
            "label": _spoken(tile, paint.translator),
            "state": _state(tile, picked, playable),
            "ends": _ends_for(tile, view) if tile in playable else [],
        }
        for tile in (model.hand if model.page == "playing" else view.hand)
    ]


def _ends_for(tile: Tile, view: View) -> list[str]:
    """The empty table is an end with no name."""
    return [end.name for end in view.ends if tile.bit & end.fits] or [""]


def _state(tile: Tile, picked: Move | None, playable: set[Tile | None]) -> str:
    if not picked:
        return ""
    return "picked" if tile is picked.tile else "fits" if tile in playable else "idle"


def prompt(viewer: Viewer, paint: Painter) -> Json:
    model = viewer.model
    picked = model.picked if model.page == "playing" else None
    label: Text = model.main.label if model.main else phrase("Waiting…")
    if picked and model.refused:
        label, picked = phrase("OK"), None
    laid = picked if picked and picked.tile and not model.review else None
    status = _status(model)
    # A television has no button and no turn to be told of, and shows the last move instead.
    quiet = viewer.audience == "shared" and (status or model.main)
    return {
        "status": paint.say(status),
        "clock": paint.say(_clock(model.seconds_left(viewer.now)) if status else None),
        "sentence": paint.say(None if quiet else model.sentence),
        "tone": model.tone,
        "label": paint.label(label if model.main else status or label),
        "enabled": model.main is not None and viewer.audience != "shared",
        "tile": [int(laid.touching), int(laid.outward)] if laid else None,
        "send": {"type": "press", "turn": turn_of(model)},
        "end": picked.end if picked else None,
        "acts": list(_lesser(model, paint)) if viewer.audience != "shared" else [],
    }


def _status(model: ViewModel) -> Text | None:
    view = model.table.view
    if model.review or model.page != "playing" or not view or view.turn is None or model.is_halted:
        return None
    theirs = phrase("{name}'s turn", name=model.perspective.names[view.turn])
    return YOUR_TURN if view.turn == view.seat else theirs


def _clock(seconds: int | None) -> Text | None:
    return None if seconds is None else phrase("{seconds} s left", seconds=seconds)


def _lesser(model: ViewModel, paint: Painter) -> Iterator[Json]:
    """The buttons beside the main one."""
    if page := model.replay:
        yield paint.button(phrase("back", context="key"), intents.ShowMoment(page.at - 1))
        if page.at < page.last:
            yield paint.button(phrase("Next round"), intents.ShowMoment(page.next_round))
    elif model.review:
        if model.review.at:
            yield paint.button(review.PLAY_ON, intents.PlayOn())
        elif model.review.moments or not model.main:
            yield paint.button(review.CLOSE, intents.StopStudying())
    elif model.page == "playing" and (picked := model.picked):
        for move in (DRAW, PASS):
            if (move,) in model.choices and move is not picked:
                yield paint.button(prompts.ACT_LABELS[move], commands.Play(str(move), model.live.turn_id))
        for way in model.ways:
            if way.end == picked.end and way is not picked:
                yield paint.button(phrase("Other way round"), intents.PickTile(str(way)))
        if model.live.hints and sum(map(len, model.choices)) > 1:
            yield paint.button(phrase("Hint", context="button"), intents.AskHint())
    else:
        near = (commands.AskForSeat, commands.Change)
        yield from (paint.button(act.label, act.intent) for act in model.acts if isinstance(act.intent, near))
        if model.reviewable and model.live.outcomes:
            yield paint.button(review.REVIEW, intents.AskReview())


def teacher(model: ViewModel, paint: Painter) -> list[Json]:
    """Under the table: the teacher's note, or which moment this is, with the ways back and out."""
    if not model.note:
        return []
    ways = [paint.button(review.CLOSE, intents.StopStudying(), "close")]
    if model.replay and model.page == "playing":
        ways.insert(0, paint.button(review.PLAY_ON, intents.PlayOn()))
    if model.live.practice:
        undo = paint.button(phrase("take back", context="key"), intents.TakeBack(), "undo")
        ways = [undo, paint.button(STOP_PRACTISING.label, intents.StopStudying(), "close")]
    return [*paint.blocks(paragraphs(model.note), ""), *buttons(ways)]


def notes(model: ViewModel, paint: Painter) -> list[Json]:
    """What everybody should notice: a pause, or the lot."""
    lot = [{"name": paint.say(model.perspective.one(n)), "halves": halves(tile)} for n, tile in model.lot]
    return [
        *paint.blocks([Heading(evening.paused(model.live))] if model.live.paused else [], ""),
        *([{"kind": "lot", "drawn": lot}] if lot else []),
        *paint.blocks(paragraphs(model.ritual), ""),
    ]


def requests(viewer: Viewer, paint: Painter) -> list[Json]:
    """Who waits for an answer, and the answers; or a replay's hands. These stay, so they cover nothing."""
    model, live = viewer.model, viewer.model.live
    if model.replay:
        return paint.blocks([result.open_hands(viewer)] if model.page == "playing" and live.view else [], "")
    urgent = [action_of(act) for act in viewer.acts if act.urgent]
    if len(urgent) > _MOST_ANSWERS:
        urgent[_MOST_ANSWERS - 1 :] = [index.shortcut("people")]
    somebody_asks = live.claimed or set(live.waiting) - {*live.waiting_gone, *dict(live.promised)}
    concerns = urgent or model.page == "lobby" or (live.seat is None and somebody_asks)
    return paint.blocks([*paragraphs(model.remark if concerns else None), *urgent], "requests")
