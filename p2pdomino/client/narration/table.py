"""The table and the people at it: its terms, its seats, and what everybody is waiting for."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Final

from p2pdomino.i18n import Phrase, Text, all_of, joined, one_of, phrase, sentences
from p2pdomino.node.events import Started
from p2pdomino.node.room.presence import GONE, HERE, LEFT, LOOKING_AWAY
from p2pdomino.node.table_state import Player, TableState
from p2pdomino.rules import DRAW, PASS, Played, View, describe, house_rules, summary
from p2pdomino.rules.house import NONE, spoken

LEVELS: Final = {
    "random": phrase("random", context="level"),
    "easy": phrase("easy", context="level"),
    "steady": phrase("steady", context="level"),
    "strong": phrase("strong", context="level"),
    "master": phrase("master", context="level"),
}


def level_name(level: str) -> Text:
    return LEVELS.get(level, level)


def deal_name(sealed: bool) -> Phrase:
    """The standard deal is the protocol's commit-reveal."""
    return phrase("sealed deal") if sealed else phrase("standard deal")


def promise(sealed: bool) -> Phrase:
    if sealed:
        return phrase("Sealed deal: nobody can rig it, and not even the host can see your tiles.")
    return phrase("Standard deal: nobody can rig it, but a cheating host could see your tiles.")


def hint_term(allowed: bool) -> Phrase:
    if allowed:
        return phrase("Hints are allowed, and the others see when one is taken.")
    return phrase("No hints, and no help with remembering the round.")


def begins(started: Started) -> Phrase:
    told = phrase("The match begins: {game}, with {names}.")
    return told.format(game=summary(started.rules), names=all_of(started.names))


def duration(seconds: float) -> Phrase:
    whole = max(0, int(seconds))
    if whole < 100:
        return phrase("{seconds} s", seconds=whole)
    return phrase("{minutes} min", minutes=whole // 60)


def round_name(view: View, number: int | None = None) -> Phrase:
    """Of the view's round, or of another in its match."""
    rounds = None if view.rules.target else view.rules.rounds
    told = phrase("Round {number} of {rounds}") if rounds else phrase("Round {number}")
    return told.format(number=number or view.number, rounds=rounds)


def boneyard(view: View) -> Phrase:
    if view.boneyard and not view.drawable:
        return phrase("{count} unused", "{count} unused", count=view.boneyard)
    return phrase("boneyard {tiles}", tiles=view.boneyard)


def points(view: View, seat: int) -> int:
    return view.totals[seat] + view.scores[seat]


def absence(player: Player, now: float) -> Phrase | None:
    facts = []
    if player.presence is LEFT:
        facts.append(phrase("left", context="has left the table"))
    elif player.away_since is not None:
        facts.append(phrase("away {time}", time=duration(now - player.away_since)))
    elif player.presence is GONE and not player.stand_in:
        facts.append(phrase("gone"))
    elif player.presence is LOOKING_AWAY:
        facts.append(phrase("looking away"))
    if player.stand_in:
        facts.append(phrase("bot stands in"))
    return joined(facts) if facts else None


def brief_absence(player: Player, now: float) -> Phrase:
    """For where `absence` does not fit."""
    if player.away_since is None:
        return phrase("bot", context="stands in") if player.stand_in else phrase("away")
    brief = phrase("bot {time}") if player.stand_in else phrase("away {time}")
    return brief.format(time=duration(now - player.away_since))


def last_act(history: Sequence[Played], seat: int) -> list[Phrase]:
    """What a seat did in its latest turn, such as "drew 2" and "played 0-3"."""
    latest = max((index for index, played in enumerate(history) if played.seat == seat), default=None)
    if latest is None:
        return []
    turn = [move for _, move in takewhile(lambda played: played.seat == seat, history[latest::-1])][::-1]
    laid = [f"{move.touching}-{move.outward}" for move in turn if move.tile]
    acts = [phrase("drew {tiles}", tiles=turn.count(DRAW))] if DRAW in turn else []
    if len(laid) > 2:
        acts.append(phrase("played {count} tile", "played {count} tiles", count=len(laid)))
    elif laid:
        acts.append(phrase("played {tiles}", tiles=" ".join(laid)))
    return [*acts, phrase("passed")] if turn[-1] is PASS else acts


def teams_at(scene: TableState) -> Sequence[tuple[int, ...]]:
    """In a game for four, seats pair up before all are filled."""
    return scene.rules.teams(max(len(scene.players), scene.rules.players[0]))


def team_of(scene: TableState, seat: int) -> Phrase | None:
    """Nothing, unless the table has partners."""
    teams = enumerate(teams_at(scene), 1)
    number = next((number for number, team in teams if seat in team and len(team) > 1), None)
    return phrase("team {number}", number=number) if number else None


def side_of(scene: TableState, seat: int) -> Phrase | None:
    """As `team_of`, but your own partner is called that."""
    allied = any(seat in team and scene.seat in team for team in teams_at(scene))
    return phrase("partner", context="label") if allied and seat != scene.seat else team_of(scene, seat)


def has_company(scene: TableState) -> bool:
    return any(not player.bot for seat, player in enumerate(scene.players) if seat != scene.seat)


def about_seat(scene: TableState, seat: int, now: float) -> Phrase | None:
    """Such as "team 1, you, host" or "steady bot"."""
    player = scene.players[seat]
    tags = (
        team_of(scene, seat),
        phrase("you", context="label") if seat == scene.seat else None,
        phrase("host", context="label") if player.hosting else None,
        phrase("runs the table") if player.name == scene.runner else None,
        phrase("still reading") if player.reading and scene.stage == "lobby" else None,
        phrase("{level} bot", level=level_name(player.bot)) if player.bot else None,
        absence(player, now),
    )
    return joined(filter(None, tags)) if any(tags) else None


def seating_problem(scene: TableState) -> Phrase | None:
    """Why the match cannot start yet."""
    allowed, short = scene.rules.players, min(scene.rules.players) - len(scene.players)
    if len(scene.players) in allowed:
        return None
    is_for = phrase("{game} is for {numbers} players.")
    if len(allowed) > 2:
        is_for = phrase("{game} is for {least} to {most} players.")
    return sentences(
        is_for.format(
            game=scene.rules.title_phrase, numbers=one_of(allowed), least=allowed[0], most=allowed[-1]
        ),
        phrase("{count} more needed.", "{count} more needed.", count=short) if short > 0 else None,
    )


def host_name(scene: TableState) -> Text:
    """Whoever can start a match or give a seat, for the middle of a sentence."""
    if any(each.name == scene.runner and each.presence in (GONE, LEFT) for each in scene.players):
        return _hosting(scene) or phrase("whoever is at the host's computer")
    return scene.runner or _hosting(scene) or phrase("the host")


def _hosting(scene: TableState) -> str | None:
    return next((player.name for player in scene.players if player.hosting), None)


def closed_by(scene: TableState) -> Phrase:
    return phrase("The table was closed by {host}.", host=_hosting(scene) or phrase("the host"))


def without_host(scene: TableState) -> Phrase:
    if not scene.may_carry_on:
        choice = phrase("If the table goes on, you are back at it by yourself.")
    elif scene.tally.matches:
        choice = phrase("You can wait, or carry on here with the same wins.")
    else:
        choice = phrase("Wait, or carry on here?")
    gone = closed_by(scene) if scene.host_gone == "left" else phrase("The host is out of reach.")
    return sentences(gone, choice)


def waiting_for_host(scene: TableState) -> Phrase:
    if not (scene.players or scene.runner):
        return phrase("Waiting for people to sit down.")
    return phrase("Waiting for {host} to start the match.", host=host_name(scene))


def why_wait(scene: TableState) -> Phrase:
    """Why a move cannot be made."""
    if scene.lost_since is not None:
        return unconfirmed(scene) or phrase("Play is paused until the table is back in reach.")
    if missing := still_missing(scene) or unconfirmed(scene):
        return missing
    if scene.paused:
        return phrase("The game is paused.")
    if scene.stage == "lobby":
        return phrase("The match has not begun.")
    if scene.stage == "over":
        return phrase("The match is over.")
    return phrase("You are watching.") if scene.seat is None else phrase("It is not your turn.")


def still_missing(scene: TableState) -> Phrase | None:
    names = [scene.players[seat].name for seat in scene.missing]
    told = phrase("{names} is not back yet.", "{names} are not back yet.")
    return told.format(count=len(names), names=all_of(names)) if names else None


def unconfirmed(scene: TableState) -> Phrase | None:
    if scene.ending and any(player.away_since is not None for player in scene.players):
        return phrase("The match ends as soon as enough of the others have heard of it.")
    names = [scene.players[seat].name for seat in scene.unconfirmed_by]
    told = phrase(
        "The round is played. Its result comes when {names} is back, or a bot stands in.",
        "The round is played. Its result comes when {names} are back, or bots stand in.",
    )
    return told.format(count=len(names), names=all_of(names)) if names else None


def awaited(scene: TableState) -> Phrase | None:
    """Who is not back yet, and what can be done about it."""
    if not (missing := still_missing(scene)) or scene.lost_since is not None:
        return missing
    if scene.may_go_on and (scene.seat is not None or scene.runs):
        return sentences(missing, phrase("You can wait, or go on without them."))
    return sentences(missing, None if scene.hosting else phrase("The host can go on without them."))


def held_up_by(scene: TableState) -> int | None:
    """The seat whose turn it is, if nobody is there to take it."""
    turn = scene.view.turn if scene.view and scene.stage == "playing" else None
    if turn is None or turn == scene.seat or (mover := scene.players[turn]).stand_in:
        return None
    return turn if mover.overdue or mover.away_since is not None or mover.presence is not HERE else None


def absent_mover(scene: TableState, remedy: Phrase | None = None) -> Phrase | None:
    """Why a turn takes so long, and what can be done. `remedy` is for whoever runs the room."""
    if (seat := held_up_by(scene)) is None:
        return None
    mover = scene.players[seat]
    if mover.away_since is not None or mover.presence is LEFT:
        return phrase("Waiting for {name}. A bot plays for them unless they are back soon.", name=mover.name)
    if mover.overdue:
        return phrase("Still waiting for {name}. A bot can play for them now.", name=mover.name)
    if mover.presence is GONE:
        told = phrase("Waiting for {name}, who has gone.")
    else:
        told = phrase("Waiting for {name}, who is not looking.")
    if scene.runs:
        return sentences(told.format(name=mover.name), remedy or phrase("You can let a bot play for them."))
    later = phrase("After {time}, a bot can play for them.", time=duration(scene.grace_seconds))
    return sentences(told.format(name=mover.name), later)


def stranded(scene: TableState) -> Phrase:
    """The choice for someone with whom too few are left."""
    return sentences(
        still_missing(scene) or phrase("The connection to the others is lost."),
        phrase(
            "You can wait for them, or carry on here: the scores stand, and bots stand in for whoever is"
            " missing."
        ),
    )


def way_back(scene: TableState) -> Phrase | None:
    """What those who are missing have to do. A phone needs only its link."""
    if not scene.hosting:
        return phrase("A host who has quit can choose Resume a match.")
    at_computers = any(not scene.players[seat].carried for seat in scene.missing)
    return phrase("A player who has quit can choose Resume a match.") if at_computers else None


def house_lines(scene: TableState) -> list[tuple[Phrase, bool]]:
    """Each house rule and the clock as "Label: value", and whether it differs from the usual game."""
    lines = [
        (joined((rule.label, spoken(rule.value)), ": "), rule.value != rule.default)
        for rule in house_rules(scene.rules)
        if rule.value != NONE
    ]
    if scene.turn_seconds:
        lines.append((phrase("Turn clock: {seconds} s", seconds=f"{scene.turn_seconds:g}"), True))
    if not scene.hints:
        lines.append((phrase("Hints: not allowed"), True))
    return lines


def rules_in_force(scene: TableState) -> list[Phrase]:
    # Which rules the project had to settle matters on the rules page, but not in the middle of a game.
    paragraphs = describe(
        scene.rules, len(scene.players) if scene.stage != "lobby" else None, mark_ours=False
    )
    if scene.turn_seconds:
        clock = phrase("A turn may take {seconds} s; then a move is made for you.")
        paragraphs.append(clock.format(seconds=f"{scene.turn_seconds:g}"))
    return [*paragraphs, hint_term(scene.hints), promise(scene.sealed)]
