"""Running an evening: pausing, stopping, seats for latecomers, the tally, and what leaving would do."""

from collections.abc import Sequence
from typing import Final

from p2pdomino.client.narration.table import has_company
from p2pdomino.i18n import Phrase, all_of, joined, phrase, sentences
from p2pdomino.i18n.values import inert
from p2pdomino.node.table_state import TableState
from p2pdomino.wire.fields import Tally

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
    phrase("The host can deal you in, or give you the seat of a bot or of somebody who has gone."),
)
CARRY_ON: Final = (
    phrase("Carry on here"),
    phrase("The scores stand, and bots stand in for whoever is missing."),
)
SAVE_AGAIN: Final = phrase("Try saving again"), phrase("First make room on the disk, or plug it in again.")
SAVE_ELSEWHERE: Final = phrase("Save it in another folder"), phrase("The match is kept there from now on.")
SORTS: Final = {
    "run": (phrase("Line up a run"), phrase("A run for your own train comes first, in playing order.")),
    "suit": (phrase("Sort by suit"), phrase("The number that you hold most comes first.")),
    "weight": (phrase("Sort by weight"), phrase("The tiles that would cost you most come first.")),
    "number": (phrase("Sort by number"), phrase("Your tiles go in the order of their higher half.")),
}
SURE_TO_ADJOURN: Final = sentences(phrase("Stop for the night?"), ADJOURN[1])
SURE_TO_END: Final = sentences(phrase("End the match for good?"), END_EARLY[1])
HOST_HERE: Final = (
    CARRY_ON[0],
    phrase("This computer opens the next lobby, with the same wins. The others come by themselves."),
)
SURE_TO_CARRY_ON: Final = sentences(phrase("Carry on here?"), CARRY_ON[1])
_BOTS_PLAY = phrase("A bot plays their tiles until they are back.")
SURE_TO_GO_ON: Final = sentences(phrase("Go on without them?"), _BOTS_PLAY)
PEOPLE: Final = phrase("People"), phrase("Seats, bots that stand in, watchers, and who runs the table.")
_SAME_HAND = phrase("The hand and the score come with it, and the old browser or key stops working.")
NO_HINTS: Final = phrase("This table plays without hints.")


def go_on_without(scene: TableState) -> tuple[Phrase, Phrase]:
    names = all_of(scene.players[seat].name for seat in scene.missing)
    return phrase("Go on without {names}", names=names), _BOTS_PLAY


def stand_in(scene: TableState, seat: int) -> tuple[Phrase, Phrase]:
    note = phrase("One press takes the seat back.")
    if seat == scene.seat:
        return phrase("Let a bot play for me"), note
    return phrase("Let a bot play for {name}", name=scene.players[seat].name), note


def save_in(place: str) -> tuple[Phrase, Phrase]:
    return phrase("Save it in {folder}", folder=inert(place)), SAVE_ELSEWHERE[1]


def loss(scene: TableState) -> Phrase | None:
    return scene.unsaved and scene.unsaved.loss(under_way=scene.under_way)


def give_back(name: str) -> tuple[Phrase, Phrase]:
    return phrase("Yes, give {name} their seat back", name=name), _SAME_HAND


def give_all_back(scene: TableState, seats: Sequence[int]) -> tuple[Phrase, Phrase]:
    names = all_of(scene.players[seat].name for seat in seats)
    return phrase("Yes, give {names} their seats back", names=names), _SAME_HAND


def decline(name: str) -> tuple[Phrase, Phrase]:
    return phrase("No, that is not {name}", name=name), phrase("They can wait for another seat.")


def appoint(name: str) -> tuple[Phrase, Phrase]:
    note = phrase("They can then start matches, change the game and give seats.")
    return phrase("Let {name} run the table", name=name), note


def take_role_back(runner: str) -> tuple[Phrase, Phrase]:
    return phrase("Run the table alone again"), phrase("{name} no longer runs it.", name=runner)


def send_away(name: str) -> tuple[Phrase, Phrase]:
    return phrase("Remove {name}", name=name), phrase("They stay out until you let them in again.")


def let_in(name: str) -> tuple[Phrase, Phrase]:
    return phrase("Let {name} in again", name=name), phrase("They can then sit down or watch.")


def give_seat(scene: TableState, name: str, seat: int) -> tuple[Phrase, Phrase]:
    if seat == len(scene.players):
        note = phrase("They get a new seat from the next round on, with the worst total.")
        return phrase("Deal {name} in", name=name), note
    label = phrase("Give {name} the seat of {other}", name=name, other=scene.players[seat].name)
    later = phrase("It is theirs from the next round on, with its score.")
    return label, later if scene.under_way else phrase("They sit down in that place.")


def queue(scene: TableState) -> Phrase | None:
    """Who asks for a seat; and for whoever could give one, what stands in the way."""
    names = [name for name in scene.waiting if name not in (*dict(scene.promised), *scene.waiting_gone)]
    waits = phrase("{names} is waiting for a seat.", "{names} are waiting for a seat.")
    gone = phrase("{names} wanted a seat, but has gone.", "{names} wanted a seat, but have gone.")
    claims = phrase(
        "Somebody says that they are {names}, and asks for that seat back.",
        "People say that they are {names}, and ask for those seats back.",
    )
    claimed = [scene.players[seat].name for seat in scene.claimed if seat != scene.claims]
    told = [
        told.format(count=len(who), names=all_of(who))
        for told, who in ((claims, claimed), (waits, names), (gone, scene.waiting_gone))
        if who
    ]
    if scene.runs and scene.under_way and names and not scene.open_seats:
        told.append(phrase("A seat can be given once a bot has it, or its player has gone."))
    return sentences(*told) if told else None


def onlookers(scene: TableState) -> Phrase | None:
    """For whoever runs the room."""
    lists = (phrase("Watching: {names}."), scene.watching), (phrase("Kept out: {names}."), scene.barred)
    told = [label.format(names=joined(names)) for label, names in lists if names and scene.runs]
    return sentences(*told) if told else None


def paused(scene: TableState) -> Phrase:
    if scene.paused_by is None:
        return phrase("The host paused the game.")
    if scene.paused_by == scene.seat:
        return phrase("You paused the game.")
    return phrase("{name} paused the game.", name=scene.players[scene.paused_by].name)


def stops_others(scene: TableState) -> bool:
    """Whether anybody's match, or any phone's page, stops with this program."""
    return bool(scene.serves or stops_match(scene)) and scene.lost_since is None


def stops_match(scene: TableState) -> bool:
    return scene.under_way and scene.hosting and has_company(scene) and not scene.has_heir


def leaving(scene: TableState) -> Phrase | None:
    """Nothing, where leaving changes nothing for anybody else and loses nothing."""
    if lost := loss(scene):
        return sentences(lost, phrase("Leave all the same?"))
    others = has_company(scene) or bool(scene.watchers or scene.waiting)
    stops = phrase(
        "{names} plays through this computer, so a bot stands in until you resume.",
        "{names} play through this computer, so bots stand in until you resume.",
    )
    served = stops.format(count=len(scene.serves), names=all_of(scene.serves)) if scene.serves else None
    if scene.stage == "lobby" or (scene.stage == "over" and scene.serves):
        if scene.hosting:
            return phrase("Close the table? Everybody who has come is sent away.")
        if scene.serves:
            too = phrase(
                "Leave the table? {names} plays through this computer, and has to leave too.",
                "Leave the table? {names} play through this computer, and have to leave too.",
            )
            return too.format(count=len(scene.serves), names=all_of(scene.serves))
        return None if scene.seat is None else phrase("Leave the table? Your seat is free for somebody else.")
    if not (scene.under_way and others) or scene.lost_since is not None:
        return None
    if stops_match(scene):
        instead = phrase("To let the others play on, let a bot play for you, and keep this running.")
        return sentences(
            phrase("Leave the match? It stops for everybody, until you resume it."),
            None if scene.seat is None or scene.is_relieved else instead,
        )
    if scene.seat is None:
        asks = scene.hosting or served
        return sentences(phrase("Leave the match? The players go on without you."), served) if asks else None
    if scene.players[scene.seat].carried:
        return phrase("Leave the match? A bot plays your tiles until you sit down again.")
    if not has_company(scene):
        return phrase("Leave the match? It stops for those who watch, until you resume it.")
    voids = scene.sealed and scene.stage == "playing"
    return sentences(
        phrase("Leave the match? The others play on, and a bot plays your tiles until you resume it."),
        phrase("Another player becomes the host.") if scene.hosting else None,
        phrase("The round is dealt again, since the table is sealed.") if voids else None,
        served,
    )


def tally(played: Tally) -> Phrase | None:
    told = phrase("Wins after {count} match: {wins}.", "Wins after {count} matches: {wins}.")
    wins = sorted(played.wins.items(), key=lambda each: -each[1])
    return (
        told.format(count=played.matches, wins=joined(joined(each, " ") for each in wins)) if wins else None
    )
