"""The lobby, the table and a turn in sentences. Nothing is drawn, so a screen reader can read it all."""

from collections.abc import Collection, Iterator, Sequence
from itertools import takewhile
from typing import Final

from p2pdomino.client.narration import evening, memory, moves, results, table
from p2pdomino.client.narration.commands import COMMANDS, SORTS, STEPS
from p2pdomino.client.narration.marks import table_name
from p2pdomino.client.narration.perspective import ACTS, Perspective
from p2pdomino.client.narration.retracing import retraced
from p2pdomino.i18n import Phrase, Text, all_of, joined, one_of, phrase, sentences
from p2pdomino.node.table_state import TableState
from p2pdomino.rules import DRAW, PASS, Branch, Laid, Line, Move, Tile, Tree, View, summary
from p2pdomino.rules.result import written_sum

_ROUNDS_TOLD = 13  # one by one; those before them are summed

ARRANGING: Final = phrase(
    "{sort} {suit}, {sort} {weight}, {sort} {number} and, with trains, {sort} {run} order your hand."
    " {shift} 5-3 1 puts that tile first."
).format(**COMMANDS, **SORTS)
GIVING: Final = phrase("{give} NAME 2 gives seat 2 to somebody who waits.").format(**COMMANDS)
PEOPLE: Final = phrase(
    "{bot} NAME lets a bot play for somebody, and {appoint} NAME lets them run the table. {remove} NAME"
    " keeps a watcher out, until you type {allow} NAME."
).format(**COMMANDS)
STANDING_IN: Final = phrase(
    "{bot} lets a bot play for you, or for somebody who keeps the table waiting."
).format(**COMMANDS)
CHANGING: Final = phrase(
    "In the lobby or after a match, {change} takes a game, house rules and terms, such as: {change} draw"
    " hand_size=5 hints=off sealed=on turn_seconds=30."
).format(**COMMANDS)
ASKING: Final = phrase("{sit} asks the host for a seat.").format(**COMMANDS)
_RUNNING = phrase("{adjourn} stops for the night, and {finish} ends the match early.").format(**COMMANDS)
HELP: Final = (
    phrase(
        "Type a move as you would say it: five-three, or 5-3, or five-three on the three. Or type {draw} or"
        " {skip}. An empty line plays the suggested move.",
        draw=ACTS[DRAW],
        skip=ACTS[PASS],
    ),
    phrase("{hand}, {ends}, {table}, {players}, {scores} and {rules} say how things stand.").format(
        **COMMANDS
    ),
    phrase("{last} repeats the latest moves, and {history} the whole round.").format(**COMMANDS),
    phrase("{memory} tells who passed or drew on what, and what is unseen.").format(**COMMANDS),
    ARRANGING,
    phrase("{pause} stops the game for everybody, until somebody types {unpause}.").format(**COMMANDS),
    phrase("{hint} suggests a strong move. {say} TEXT, or /TEXT, chats. {quit} leaves the table.").format(
        **COMMANDS
    ),
)
HOST_HELP: Final = phrase(
    "{start} begins the match. {add}, or {add} {easy}, adds a bot. {level} 2 {strong} changes the bot in"
    " seat 2. {remove} 2 empties a seat. {swap} 2 3 changes the order, and so the partners."
).format(**COMMANDS, **table.LEVELS)
REPLAY_HELP: Final = phrase(
    "Enter steps forward. Or type {back}, {round}, {all}, {hands}, {ends}, {history}, {table} or {quit}."
).format(**COMMANDS, **STEPS)
FIRST_TURN: Final = phrase("Type a move, or {help} for the other commands.").format(**COMMANDS)
OUT_OF_TURN: Final = phrase("Type {help} for the commands, or {say} TEXT to chat.").format(**COMMANDS)
CARRY_ON: Final = phrase("Type {carry}, or just wait.").format(**COMMANDS)
TO_SAVE: Final = phrase("Type {save} to try again, or {save} FOLDER to keep it there.").format(**COMMANDS)
TO_UNPAUSE: Final = phrase("Type {unpause} to go on.").format(**COMMANDS)
STILL_LOOKING: Final = phrase(
    "The others are still being looked for: you will be told when there is a choice."
)
NOTHING_TO_DECIDE: Final = phrase("There is nothing to decide: the table goes on by itself.")
BACK_AT: Final = phrase("Back at:")
NOT_DEALT: Final = phrase("No tiles have been dealt yet.")


def report(command: str, scene: TableState, perspective: Perspective, now: float) -> Sequence[Phrase | None]:
    """The answer to a command that asks how things stand."""
    view = scene.view
    match command:
        case "help":
            if scene.runs:
                return [*HELP, HOST_HELP if scene.stage == "lobby" else _RUNNING, GIVING, PEOPLE, CHANGING]
            return [*HELP, ASKING if scene.seat is None else STANDING_IN]
        case "rules":
            return table.rules_in_force(scene)
        case "scores":
            return _scores(scene, perspective)
        case "players":
            players = _players(scene, view, perspective, now) if view else [seats(scene, now)]
            return [*players, evening.queue(scene), evening.onlookers(scene)]
        case _ if view is None:
            return [NOT_DEALT]
        case "hand":
            return [
                phrase("You have no seat, so you have no hand.")
                if perspective.you is None
                else hand(view.hand, perspective)
            ]
    assert view
    match command:
        case "ends":
            return [_ends(view, perspective)]
        case "memory":
            return _memory(view, perspective) if scene.hints else [evening.NO_HINTS]
        case "table":
            return [*_layout(view, perspective), _ends(view, perspective)]
    first = _latest(view) if command == "last" else 0
    told = [moves.moved(played, perspective, before) for before, played, _ in retraced(view, first)]
    return told or [phrase("Nobody has moved in this round yet.")]


def arrival(scene: TableState, perspective: Perspective, now: float) -> Sequence[Phrase | None]:
    """For someone who comes to a match in play."""
    promise = table.promise(scene.sealed) if table.has_company(scene) else None
    last = report("last", scene, perspective, now) if scene.stage == "playing" and scene.view else ()
    return [_heading(scene), promise, *report("players", scene, perspective, now), *last]


def lobby(scene: TableState, invitations: Sequence[str]) -> list[Text | None]:
    changed = [text for text, differs in table.house_lines(scene) if differs]
    return [
        sentences(_heading(scene), scene.rules.pitch_phrase),
        phrase("House rules: {rules}.", rules=joined(changed, "; ")) if changed else None,
        table.promise(scene.sealed),
        phrase("Friends join by typing:") if invitations else None,
        *(f"  {command}" for command in invitations),
        who_starts(scene),
        phrase("Type {help} for the commands, or {rules} for the rules.").format(**COMMANDS),
    ]


def who_starts(scene: TableState) -> Phrase:
    return HOST_HELP if scene.runs else table.waiting_for_host(scene)


def kept_out(names: Sequence[str]) -> Phrase:
    told = phrase("Kept out: {names}. {allow} NAME lets somebody in again.")
    return told.format(names=joined(names), **COMMANDS) if names else phrase("Nobody is kept out.")


def seats(scene: TableState, now: float) -> Phrase:
    each = []
    for seat, player in enumerate(scene.players):
        about = table.about_seat(scene, seat, now)
        each.append(joined((f"{seat + 1} {player.name}", *((" (", about, ")") if about else ())), ""))
    taken = phrase("Seats: {seats}.", seats=joined(each)) if each else phrase("No seat is taken.")
    return sentences(taken, table.seating_problem(scene))


def wrong_seats(scene: TableState) -> Phrase:
    return sentences(phrase("Seats go from 1 to {last}.", last=len(scene.players)), HOST_HELP)


def for_host_only(command: str) -> Phrase:
    return phrase("Only the host can use {command}, and only in the lobby.", command=COMMANDS[command])


def seat_to_give_back(scene: TableState, seats: Sequence[int]) -> Phrase:
    if len(seats) > 1:
        told = phrase("Type {give} to give {names} their seats back, or {give} NAME for one of them.")
    else:
        told = phrase("Type {give} if it is {names}, or {decline} if it is not.")
    return told.format(names=all_of(scene.players[seat].name for seat in seats), **COMMANDS)


def bot_to_stand_in(name: str) -> Phrase:
    return phrase("Type {bot} to let a bot play for {name}.").format(name=name, **COMMANDS)


def instead_of_leaving(scene: TableState) -> Phrase | None:
    if scene.unsaved:
        return TO_SAVE
    if scene.seat is None or scene.is_relieved or not evening.stops_match(scene):
        return None
    return phrase("Type {bot} {name} for that.").format(name=scene.players[scene.seat].name, **COMMANDS)


def seat_to_give(scene: TableState, name: str, seat: int) -> Phrase:
    if seat == len(scene.players):
        return phrase("Type {give} {name} {seat} to deal them in.").format(
            name=name, seat=seat + 1, **COMMANDS
        )
    told = phrase("Type {give} {name} {seat} to give them the seat of {other}.")
    return told.format(name=name, seat=seat + 1, other=scene.players[seat].name, give=COMMANDS["give"])


def alone(command: str) -> Phrase:
    return phrase(
        "Nothing was done: the command {command} counts only on a line of its own.", command=COMMANDS[command]
    )


def once_more(question: Phrase, command: str) -> Phrase:
    return sentences(question, phrase("Type {command} again to go ahead.", command=COMMANDS[command]))


def after_match(scene: TableState) -> Phrase:
    if scene.runs:
        return phrase(
            "Type {rematch} to play again, {change} for another game or other seats, or {quit}."
        ).format(**COMMANDS)
    return phrase("Stay for a rematch, if {host} starts one, or type {quit}.").format(
        host=table.host_name(scene), **COMMANDS
    )


def your_turn(
    scene: TableState, view: View, perspective: Perspective, now: float, *, ends_known: bool
) -> Phrase:
    seconds = int(scene.turn_ends - now + 0.5) if scene.turn_ends else 0
    clock = phrase("You have {count} second.", "You have {count} seconds.", count=seconds)
    goes_on = bool(view.history) and view.history[-1].seat == view.seat
    return sentences(
        None if goes_on else phrase("Your turn."),
        moves.situation(view, perspective),
        clock if seconds > 0 else None,
        None if ends_known else moves.ends(view, perspective),
    )


def options(choices: Sequence[Sequence[Move]], view: View, perspective: Perspective) -> Phrase | None:
    """Every move, as it can be typed back. A tile with one place needs no more than its name."""
    ways = [
        perspective.tile(move.tile) if move.tile and len(places) == 1 else perspective.way(move, view)
        for places in choices
        for move in places
    ]
    return phrase("Your choices: {moves}.", moves=one_of(ways)) if len(ways) > 1 else None


def hand(tiles: Sequence[Tile], perspective: Perspective, turned: Collection[Tile] = ()) -> Phrase:
    if not tiles:
        return phrase("Your hand is empty.")
    each = (
        perspective.halves(tile.low, tile.high) if tile in turned else perspective.tile(tile)
        for tile in tiles
    )
    return phrase("Your hand: {tiles}.", tiles=all_of(each))


def open_hands(hands: Sequence[Sequence[Tile]] | None, perspective: Perspective) -> list[Phrase]:
    if hands is None:
        return [phrase("The hands stay hidden: this round was not finished.")]
    holds, empty = phrase("{name} holds {tiles}."), phrase("{name} holds nothing.")
    return [
        (holds if tiles else empty).format(name=name, tiles=all_of(map(perspective.tile, tiles)))
        for name, tiles in zip(perspective.names, hands, strict=True)
    ]


def _heading(scene: TableState) -> Phrase:
    return joined((table_name(scene.table), ": ", summary(scene.rules), "."), "")


def _players(scene: TableState, view: View, perspective: Perspective, now: float) -> list[Phrase]:
    lines = []
    for seat, player in enumerate(scene.players):
        facts = (
            table.side_of(scene, seat),
            phrase("{count} tile", "{count} tiles", count=view.counts[seat]),
            phrase("{count} point", "{count} points", count=table.points(view, seat)),
            table.absence(player, now),
            phrase("runs the table") if player.name == scene.runner else None,
            phrase("to play", context="in turn") if seat == view.turn else None,
        )
        lines.append(_labelled(perspective.one(seat), joined(filter(None, facts))))
    return [*lines, _labelled(table.round_name(view), table.boneyard(view))]


def _scores(scene: TableState, perspective: Perspective) -> list[Phrase | None]:
    if not scene.outcomes:
        return [phrase("No round has been finished yet."), results.voids(scene.voids)]
    lines = []
    earlier, latest = scene.outcomes[:-_ROUNDS_TOLD], scene.outcomes[-_ROUNDS_TOLD:]
    for team in scene.rules.teams(len(scene.players)):
        seat, total = team[0], latest[-1].totals[team[0]]
        terms = [each.totals[seat] for each in earlier[-1:]] + [each.result.scores[seat] for each in latest]
        told = f"{total} ({written_sum(terms)})" if len(terms) > 1 else total
        lines.append(_labelled(results.side(team, perspective), told))
    return [*lines, results.sitters(scene), results.voids(scene.voids)]


def _memory(view: View, perspective: Perspective) -> list[Phrase]:
    """Without the moves, which have a command of their own."""
    (heading, (unseen,)), (_, passes), _ = memory.remembered(view, perspective)
    return [_labelled(heading, unseen), *passes]


def _labelled(label: Text, facts: object) -> Phrase:
    return joined((label, ": ", facts, "."), "")


def _latest(view: View) -> int:
    """Where the moves since the reader's own begin; or the last turn, if there are none."""
    history = view.history[::-1]
    since = list(takewhile(lambda played: view.seat not in (None, played.seat), history))
    return len(history) - len(
        since or list(takewhile(lambda played: played.seat == history[0].seat, history))
    )


def _ends(view: View, perspective: Perspective) -> Phrase:
    layout = view.layout
    counted = isinstance(layout, Line) and layout.count
    total = phrase("They make {sum}.", sum=moves.count_sum(layout)) if isinstance(layout, Line) else None
    return sentences(moves.ends(view, perspective), total if counted else None)


def _layout(view: View, perspective: Perspective) -> Iterator[Phrase]:
    layout = view.layout
    if isinstance(layout, Line):
        arms = (
            (phrase("The line, from the left"), layout.tiles),
            (phrase("The top arm"), layout.up),
            (phrase("The bottom arm"), layout.down),
        )
        yield from (_labelled(title, _run(tiles, perspective)) for title, tiles in arms if tiles)
    elif isinstance(layout, Tree):
        yield from _branches(layout.root, phrase("From the centre"), perspective) if layout.root else ()
    else:
        yield phrase("The centre is {tile}.", tile=perspective.tile(layout.centre))
        for train in layout.trains:
            told = phrase("Tiles {where}: {tiles}.") if train.tiles else phrase("No tiles {where}.")
            marked = phrase("It is marked.") if train.marked else None
            yield sentences(
                told.format(where=perspective.on_train(train.name), tiles=_run(train.tiles, perspective)),
                marked,
            )


def _run(tiles: Sequence[Laid], perspective: Perspective) -> Phrase:
    return joined(perspective.halves(laid.first, laid.second) for laid in tiles)


def _branches(branch: Branch, title: Phrase, perspective: Perspective) -> Iterator[Phrase]:
    tiles = [branch.laid]
    while len(branch.children) == 1 and not branch.ends:
        (branch,) = branch.children
        tiles.append(branch.laid)
    yield _labelled(title, _run(tiles, perspective))
    for child in branch.children:
        yield from _branches(
            child, phrase("From {tile}", tile=perspective.tile(branch.laid.tile)), perspective
        )
