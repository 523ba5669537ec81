"""The sentence that says what the main action will do, or what the table is waiting for."""

from typing import Final

from p2pdomino.phrases import Phrase, all_of, phrase, plural, sentences, template
from p2pdomino.room.presence import GONE, HERE
from p2pdomino.rules import DRAW, PASS, Move, View
from p2pdomino.table.scene import Scene
from p2pdomino.words import evening, moves, table
from p2pdomino.words.voice import Voice

LABELS: Final = {
    "play": phrase("play", context="button"),
    "go_on": phrase("go on", context="button"),
    "rematch": phrase("rematch", context="button"),
    "start": phrase("start", context="button"),
    "return": phrase("take my seat back", context="button"),
    "unpause": phrase("go on", context="button"),
}
ACT_LABELS: Final = {DRAW: phrase("draw", context="button"), PASS: phrase("pass", context="button")}
DEALING: Final = phrase("Shuffling and dealing…")
RELIEVED: Final = template("A bot is playing your tiles. {button} takes your seat back.")
THINKING: Final = phrase("Thinking of a hint…")
NOTHING_FITS_THERE: Final = phrase("None of your tiles can go there.")
TURN_IS_OVER: Final = phrase("That turn is over, so the move changed nothing.")
_READS = plural("{names} is still reading the result.", "{names} are still reading the result.")


def claiming(scene: Scene) -> Phrase | None:
    if scene.claims is None:
        return None
    told = template("You asked for the seat of {name}. It is yours as soon as {host} says yes.")
    return told(name=scene.players[scene.claims].name, host=table.host_name(scene))


def in_lobby(scene: Scene, voice: Voice) -> Phrase:
    if asked := claiming(scene):
        return asked
    problem = table.seating_problem(scene)
    partners = phrase("Seats 1 and 3 play against 2 and 4.") if table.team_of(scene, 0) else None
    if not scene.runs:
        full = phrase("You get the next seat that comes free.") if scene.waits else None
        return sentences(table.waiting_for_host(scene), problem, partners, full)
    starts = plural(
        "{button} starts the match with {count} player.",
        "{button} starts the match with these {count} players.",
    )
    begins = problem or starts(button=voice.button, count=len(scene.players))
    return sentences(begins, not_ready(scene) or (None if problem else partners))


def not_ready(scene: Scene) -> Phrase | None:
    """Who would miss the start of the match."""
    gone = [each.name for each in scene.players if each.presence is GONE]
    readers = [each.name for seat, each in enumerate(scene.players) if each.reading and seat != scene.seat]
    have_gone = plural(
        "{names} has gone: wait, or free that seat.", "{names} have gone: wait, or free those seats."
    )
    told, names = (have_gone, gone) if gone else (_READS, readers)
    return told(count=len(names), names=all_of(names)) if names else None


def in_turn(view: View, move: Move, voice: Voice, reason: Phrase | None = None) -> Phrase:
    """`reason` is given with a hint."""
    if view.legal_moves == (PASS,):
        return sentences(moves.situation(view, voice), phrase("You pass."))
    if reason:
        return sentences(phrase("Hint:"), moves.action(view, move, voice), reason)
    return sentences(
        moves.situation(view, voice),
        moves.action(view, move, voice),
        moves.effect(view, move, voice) if move.tile else moves.demand(view, voice),
    )


def in_pause(scene: Scene, voice: Voice) -> Phrase:
    ends = template("{button} ends the pause, for everybody.")(button=voice.button)
    return sentences(
        evening.paused(scene),
        claiming(scene),
        table.still_missing(scene),
        ends if scene.seat is not None or scene.runs else None,
    )


def for_a_seat(scene: Scene) -> Phrase:
    if scene.promised and set(scene.waiting) <= dict(scene.promised).keys():
        return phrase("You have a seat from the next round on.")
    told = template("You are watching until {host} gives you a seat, which is yours from the next round on.")
    return told(host=table.host_name(scene))


def out_of_turn(scene: Scene, voice: Voice) -> Phrase | None:
    if asked := claiming(scene):
        return asked
    if scene.lost_since is not None:
        return sentences(table.still_missing(scene), table.why_wait(scene))
    if waiting := table.awaited(scene) or table.unconfirmed(scene):
        return waiting
    if scene.waits:
        return for_a_seat(scene)
    if waiting := table.absent_mover(scene):
        return waiting
    watching = phrase("You are watching: the hands are shown when the round ends.")
    return (scene.view and moves.demand(scene.view, voice)) or (watching if scene.seat is None else None)


def after_match(scene: Scene, voice: Voice, *, closed: bool) -> Phrase:
    if closed:
        return table.closed_by(scene)
    if asked := claiming(scene):
        return asked
    if scene.runs:
        return template("{button} offers a rematch to the same table.")(button=voice.button)
    return template("Stay for a rematch, if {host} starts one.")(host=table.host_name(scene))


def going_on(held: Scene, live: Scene, voice: Voice) -> Phrase:
    """For someone who reads a result, while the table may be further."""
    if held.stage == "over" and live.stage == "lobby":
        told = template("The next match is being set up. {button} goes to the lobby.")
    elif held.stage == "over" and held.rules != live.rules:
        told = template("A match of {game} has begun. {button} joins it.")
        return sentences(told(game=live.rules.title_phrase, button=voice.button), live.rules.pitch_phrase)
    elif held.stage == "over":
        told = template("There is a rematch! {button} joins it.")
    elif live.turn_id is not None:
        told = template("The next round has begun, and it is YOUR TURN. {button} goes to it.")
    elif live.stage == "playing":
        told = template("The next round has begun. {button} goes to it.")
    else:
        told = template("{button} goes on to the next round.")
    return told(button=voice.button)


def between_rounds(scene: Scene, voice: Voice) -> Phrase:
    return claiming(scene) or table.awaited(scene) or still_reading(scene, voice) or DEALING


def still_reading(scene: Scene, voice: Voice) -> Phrase | None:
    readers = [
        seat
        for seat, player in enumerate(scene.players)
        if player.reading and player.presence is HERE and seat != scene.seat
    ]
    soon = phrase("The next round begins within a minute.")
    return sentences(_READS(count=len(readers), names=voice.others(readers)), soon) if readers else None
