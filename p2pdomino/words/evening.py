"""Running an evening: pausing, stopping, seats for latecomers, the tally, and what leaving would do."""

from collections.abc import Sequence
from typing import Final

from p2pdomino.phrases import Phrase, all_of, joined, phrase, plural, sentences, template
from p2pdomino.table.scene import Scene
from p2pdomino.words.table import has_company

# Each is a label, and what will happen.
PAUSE: Final = phrase("Pause the game"), phrase("The clocks and the bots stop, for everybody.")
GO_ON: Final = phrase("End the pause"), phrase("Play goes on, for everybody.")
ADJOURN: Final = (
    phrase("Stop for the night"),
    phrase("Everybody's program ends. Next time, each of you resumes the match and has the same hand."),
)
END_EARLY: Final = (
    phrase("End the match now"),
    phrase("The finished rounds decide it, and a round in play does not count."),
)
TO_LOBBY: Final = (
    phrase("Change the game or the seats"),
    phrase("Everybody goes back to the lobby, and nobody has to join again."),
)
ASK_FOR_SEAT: Final = (
    phrase("Ask for a seat"),
    phrase("The host can give you the seat of a bot, or of somebody who has gone."),
)
CARRY_ON: Final = (
    phrase("Carry on here"),
    phrase("The scores stand, and bots stand in for whoever is missing."),
)
SORTS: Final = {
    "run": (phrase("Line up a run"), phrase("A run for your own train comes first, in playing order.")),
    "suit": (phrase("Sort by suit"), phrase("The number that you hold most comes first.")),
    "weight": (phrase("Sort by weight"), phrase("The tiles that would cost you most come first.")),
    "number": (phrase("Sort by number"), phrase("Your tiles go in the order of their higher half.")),
}
SURE_TO_ADJOURN: Final = sentences(phrase("Stop for the night?"), ADJOURN[1])
SURE_TO_END: Final = sentences(phrase("End the match for good?"), END_EARLY[1])
SURE_TO_CARRY_ON: Final = sentences(phrase("Carry on here?"), CARRY_ON[1])
NO_HINTS: Final = phrase("This table plays without hints.")


def give_seat(scene: Scene, name: str, seat: int) -> tuple[Phrase, Phrase]:
    label = template("Give {name} the seat of {other}")(name=name, other=scene.players[seat].name)
    later = phrase("It is theirs from the next round on, with its score.")
    return label, later if scene.under_way else phrase("They sit down in the bot's place.")


def queue(scene: Scene) -> Phrase | None:
    """Who waits for a seat; and for the host, what stands in the way."""
    names = [name for name in scene.waiting if name not in dict(scene.promised)]
    waits = plural("{names} is waiting for a seat.", "{names} are waiting for a seat.")
    none_open = phrase("A seat can be given once a bot has it, or its player has gone.")
    must_update = plural(
        "Until {names} updates p2pdomino, no seat can be given and the match cannot end early.",
        "Until {names} update p2pdomino, no seat can be given and the match cannot end early.",
    )
    told = [waits(count=len(names), names=all_of(names))] if names else []
    if scene.hosting and scene.under_way and scene.outdated:
        told.append(must_update(count=len(scene.outdated), names=all_of(scene.outdated)))
    elif scene.hosting and scene.under_way and names and not scene.open_seats:
        told.append(none_open)
    return sentences(*told) if told else None


def paused(scene: Scene) -> Phrase:
    if scene.paused_by is None:
        return phrase("The host paused the game.")
    if scene.paused_by == scene.seat:
        return phrase("You paused the game.")
    return template("{name} paused the game.")(name=scene.players[scene.paused_by].name)


def leaving(scene: Scene) -> Phrase | None:
    """Nothing, where leaving changes nothing for anybody else and loses nothing."""
    others = has_company(scene) or bool(scene.watchers or scene.waiting)
    if scene.stage == "lobby":
        if scene.hosting:
            return phrase("Close the table? Everybody who has come is sent away.")
        return None if scene.seat is None else phrase("Leave the table? Your seat is free for somebody else.")
    if not (scene.under_way and others) or scene.lost_since is not None:
        return None
    if scene.seat is None:
        return phrase("Leave the match? The players go on without you.") if scene.hosting else None
    if not has_company(scene):
        return phrase("Leave the match? It stops for those who watch, until you resume it.")
    return sentences(
        phrase("Leave the match? The others play on, and a bot plays your tiles until you resume it."),
        phrase("Another player becomes the host.") if scene.hosting else None,
    )


def tally(matches: int, wins: Sequence[tuple[str, int]]) -> Phrase:
    told = plural("Wins after {count} match: {wins}.", "Wins after {count} matches: {wins}.")
    return told(count=matches, wins=joined(joined(each, " ") for each in wins))
