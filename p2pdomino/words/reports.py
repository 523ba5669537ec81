"""The lobby, the table and a turn in sentences. Nothing is drawn, so a screen reader can read it all."""

from collections.abc import Collection, Iterator, Sequence
from itertools import takewhile
from typing import Final

from p2pdomino.phrases import Phrase, Text, all_of, joined, one_of, phrase, plural, sentences, template
from p2pdomino.rules import DRAW, PASS, Branch, Laid, Line, Move, Tile, Tree, View, summary
from p2pdomino.rules.result import written_sum
from p2pdomino.table.scene import Scene
from p2pdomino.words import evening, memory, moves, results, table
from p2pdomino.words.commands import COMMANDS, SORTS, STEPS
from p2pdomino.words.marks import table_name
from p2pdomino.words.retracing import retraced
from p2pdomino.words.voice import ACTS, Voice

_ROUNDS_TOLD = 13  # one by one; those before them are summed

ARRANGING: Final = template(
    "{sort} {suit}, {sort} {weight}, {sort} {number} and, with trains, {sort} {run} order your hand."
    " {shift} 5-3 1 puts that tile first."
)(**COMMANDS, **SORTS)
GIVING: Final = template("{give} NAME 2 gives seat 2 to somebody who waits.")(**COMMANDS)
PEOPLE: Final = template(
    "{bot} NAME lets a bot play for somebody, and {appoint} NAME lets them run the table. {remove} NAME"
    " keeps a watcher out, until you type {allow} NAME."
)(**COMMANDS)
STANDING_IN: Final = template("{bot} lets a bot play for you, or for somebody who keeps the table waiting.")(
    **COMMANDS
)
CHANGING: Final = template(
    "In the lobby or after a match, {change} takes a game, house rules and terms, such as: {change} draw"
    " hand_size=5 hints=off sealed=on turn_seconds=30."
)(**COMMANDS)
ASKING: Final = template("{sit} asks the host for a seat.")(**COMMANDS)
_RUNNING = template("{adjourn} stops for the night, and {finish} ends the match early.")(**COMMANDS)
HELP: Final = (
    template(
        "Type a move as you would say it: five-three, or 5-3, or five-three on the three. Or type {draw} or"
        " {skip}. An empty line plays the suggested move."
    )(draw=ACTS[DRAW], skip=ACTS[PASS]),
    template("{hand}, {ends}, {table}, {players}, {scores} and {rules} say how things stand.")(**COMMANDS),
    template("{last} repeats the latest moves, and {history} the whole round.")(**COMMANDS),
    template("{memory} tells who passed or drew on what, and what is unseen.")(**COMMANDS),
    ARRANGING,
    template("{pause} stops the game for everybody, until somebody types {unpause}.")(**COMMANDS),
    template("{hint} suggests a strong move. {say} TEXT, or /TEXT, chats. {quit} leaves the table.")(
        **COMMANDS
    ),
)
HOST_HELP: Final = template(
    "{start} begins the match. {add}, or {add} {easy}, adds a bot. {level} 2 {strong} changes the bot in"
    " seat 2. {remove} 2 empties a seat. {swap} 2 3 changes the order, and so the partners."
)(**COMMANDS, **table.LEVELS)
REPLAY_HELP: Final = template(
    "Enter steps forward. Or type {back}, {round}, {all}, {hands}, {ends}, {history}, {table} or {quit}."
)(**COMMANDS, **STEPS)
FIRST_TURN: Final = template("Type a move, or {help} for the other commands.")(**COMMANDS)
OUT_OF_TURN: Final = template("Type {help} for the commands, or {say} TEXT to chat.")(**COMMANDS)
CARRY_ON: Final = template("Type {carry}, or just wait.")(**COMMANDS)
TO_SAVE: Final = template("Type {save} to try again, or {save} FOLDER to keep it there.")(**COMMANDS)
TO_UNPAUSE: Final = template("Type {unpause} to go on.")(**COMMANDS)
STILL_LOOKING: Final = phrase(
    "The others are still being looked for: you will be told when there is a choice."
)
NOTHING_TO_DECIDE: Final = phrase("There is nothing to decide: the table goes on by itself.")
BACK_AT: Final = phrase("Back at:")
NOT_DEALT: Final = phrase("No tiles have been dealt yet.")


def report(command: str, scene: Scene, voice: Voice, now: float) -> Sequence[Phrase | None]:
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
            return _scores(scene, voice)
        case "players":
            players = _players(scene, view, voice, now) if view else [seats(scene, now)]
            return [*players, evening.queue(scene), evening.onlookers(scene)]
        case _ if view is None:
            return [NOT_DEALT]
        case "hand":
            return [
                phrase("You have no seat, so you have no hand.")
                if voice.you is None
                else hand(view.hand, voice)
            ]
    assert view
    match command:
        case "ends":
            return [_ends(view, voice)]
        case "memory":
            return _memory(view, voice) if scene.hints else [evening.NO_HINTS]
        case "table":
            return [*_layout(view, voice), _ends(view, voice)]
    first = _latest(view) if command == "last" else 0
    told = [moves.moved(played, voice, before) for before, played, _ in retraced(view, first)]
    return told or [phrase("Nobody has moved in this round yet.")]


def arrival(scene: Scene, voice: Voice, now: float) -> Sequence[Phrase | None]:
    """For someone who comes to a match in play."""
    promise = table.promise(scene.sealed) if table.has_company(scene) else None
    last = report("last", scene, voice, now) if scene.stage == "playing" and scene.view else ()
    return [_heading(scene), promise, *report("players", scene, voice, now), *last]


def lobby(scene: Scene, invitations: Sequence[str]) -> list[Text | None]:
    changed = [text for text, differs in table.house_lines(scene) if differs]
    return [
        sentences(_heading(scene), scene.rules.pitch_phrase),
        template("House rules: {rules}.")(rules=joined(changed, "; ")) if changed else None,
        table.promise(scene.sealed),
        phrase("Friends join by typing:") if invitations else None,
        *(f"  {command}" for command in invitations),
        who_starts(scene),
        template("Type {help} for the commands, or {rules} for the rules.")(**COMMANDS),
    ]


def who_starts(scene: Scene) -> Phrase:
    return HOST_HELP if scene.runs else table.waiting_for_host(scene)


def kept_out(names: Sequence[str]) -> Phrase:
    told = template("Kept out: {names}. {allow} NAME lets somebody in again.")
    return told(names=joined(names), **COMMANDS) if names else phrase("Nobody is kept out.")


def seats(scene: Scene, now: float) -> Phrase:
    each = []
    for seat, player in enumerate(scene.players):
        about = table.about_seat(scene, seat, now)
        each.append(joined((f"{seat + 1} {player.name}", *((" (", about, ")") if about else ())), ""))
    taken = template("Seats: {seats}.")(seats=joined(each)) if each else phrase("No seat is taken.")
    return sentences(taken, table.seating_problem(scene))


def wrong_seats(scene: Scene) -> Phrase:
    return sentences(template("Seats go from 1 to {last}.")(last=len(scene.players)), HOST_HELP)


def for_host_only(command: str) -> Phrase:
    return template("Only the host can use {command}, and only in the lobby.")(command=COMMANDS[command])


def seat_to_give_back(scene: Scene, seats: Sequence[int]) -> Phrase:
    if len(seats) > 1:
        told = template("Type {give} to give {names} their seats back, or {give} NAME for one of them.")
    else:
        told = template("Type {give} if it is {names}, or {decline} if it is not.")
    return told(names=all_of(scene.players[seat].name for seat in seats), **COMMANDS)


def bot_to_stand_in(name: str) -> Phrase:
    return template("Type {bot} to let a bot play for {name}.")(name=name, **COMMANDS)


def instead_of_leaving(scene: Scene) -> Phrase | None:
    if scene.unsaved:
        return TO_SAVE
    if scene.seat is None or scene.is_relieved or not evening.stops_match(scene):
        return None
    return template("Type {bot} {name} for that.")(name=scene.players[scene.seat].name, **COMMANDS)


def seat_to_give(scene: Scene, name: str, seat: int) -> Phrase:
    if seat == len(scene.players):
        return template("Type {give} {name} {seat} to deal them in.")(name=name, seat=seat + 1, **COMMANDS)
    told = template("Type {give} {name} {seat} to give them the seat of {other}.")
    return told(name=name, seat=seat + 1, other=scene.players[seat].name, give=COMMANDS["give"])


def alone(command: str) -> Phrase:
    return template("Nothing was done: the command {command} counts only on a line of its own.")(
        command=COMMANDS[command]
    )


def once_more(question: Phrase, command: str) -> Phrase:
    return sentences(question, template("Type {command} again to go ahead.")(command=COMMANDS[command]))


def after_match(scene: Scene) -> Phrase:
    if scene.runs:
        return template("Type {rematch} to play again, {change} for another game or other seats, or {quit}.")(
            **COMMANDS
        )
    return template("Stay for a rematch, if {host} starts one, or type {quit}.")(
        host=table.host_name(scene), **COMMANDS
    )


def your_turn(scene: Scene, view: View, voice: Voice, now: float, *, ends_known: bool) -> Phrase:
    seconds = int(scene.turn_ends - now + 0.5) if scene.turn_ends else 0
    clock = plural("You have {count} second.", "You have {count} seconds.")(count=seconds)
    goes_on = bool(view.history) and view.history[-1].seat == view.seat
    return sentences(
        None if goes_on else phrase("Your turn."),
        moves.situation(view, voice),
        clock if seconds > 0 else None,
        None if ends_known else moves.ends(view, voice),
    )


def options(choices: Sequence[Sequence[Move]], view: View, voice: Voice) -> Phrase | None:
    """Every move, as it can be typed back. A tile with one place needs no more than its name."""
    ways = [
        voice.tile(move.tile) if move.tile and len(places) == 1 else voice.way(move, view)
        for places in choices
        for move in places
    ]
    return template("Your choices: {moves}.")(moves=one_of(ways)) if len(ways) > 1 else None


def hand(tiles: Sequence[Tile], voice: Voice, turned: Collection[Tile] = ()) -> Phrase:
    if not tiles:
        return phrase("Your hand is empty.")
    each = (voice.halves(tile.low, tile.high) if tile in turned else voice.tile(tile) for tile in tiles)
    return template("Your hand: {tiles}.")(tiles=all_of(each))


def open_hands(hands: Sequence[Sequence[Tile]] | None, voice: Voice) -> list[Phrase]:
    if hands is None:
        return [phrase("The hands stay hidden: this round was not finished.")]
    holds, empty = template("{name} holds {tiles}."), template("{name} holds nothing.")
    return [
        (holds if tiles else empty)(name=name, tiles=all_of(map(voice.tile, tiles)))
        for name, tiles in zip(voice.names, hands, strict=True)
    ]


def _heading(scene: Scene) -> Phrase:
    return joined((table_name(scene.table), ": ", summary(scene.rules), "."), "")


def _players(scene: Scene, view: View, voice: Voice, now: float) -> list[Phrase]:
    lines = []
    for seat, player in enumerate(scene.players):
        facts = (
            table.side_of(scene, seat),
            plural("{count} tile", "{count} tiles")(count=view.counts[seat]),
            plural("{count} point", "{count} points")(count=table.points(view, seat)),
            table.absence(player, now),
            phrase("runs the table") if player.name == scene.runner else None,
            phrase("to play", context="in turn") if seat == view.turn else None,
        )
        lines.append(_labelled(voice.one(seat), joined(filter(None, facts))))
    return [*lines, _labelled(table.round_name(view), table.boneyard(view))]


def _scores(scene: Scene, voice: Voice) -> list[Phrase | None]:
    if not scene.outcomes:
        return [phrase("No round has been finished yet."), results.voids(scene.voids)]
    lines = []
    earlier, latest = scene.outcomes[:-_ROUNDS_TOLD], scene.outcomes[-_ROUNDS_TOLD:]
    for team in scene.rules.teams(len(scene.players)):
        seat, total = team[0], latest[-1].totals[team[0]]
        terms = [each.totals[seat] for each in earlier[-1:]] + [each.result.scores[seat] for each in latest]
        told = f"{total} ({written_sum(terms)})" if len(terms) > 1 else total
        lines.append(_labelled(results.side(team, voice), told))
    return [*lines, results.sitters(scene), results.voids(scene.voids)]


def _memory(view: View, voice: Voice) -> list[Phrase]:
    """Without the moves, which have a command of their own."""
    (heading, (unseen,)), (_, passes), _ = memory.remembered(view, voice)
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


def _ends(view: View, voice: Voice) -> Phrase:
    layout = view.layout
    counted = isinstance(layout, Line) and layout.count
    total = template("They make {sum}.")(sum=moves.count_sum(layout)) if isinstance(layout, Line) else None
    return sentences(moves.ends(view, voice), total if counted else None)


def _layout(view: View, voice: Voice) -> Iterator[Phrase]:
    layout = view.layout
    if isinstance(layout, Line):
        arms = (
            (phrase("The line, from the left"), layout.tiles),
            (phrase("The top arm"), layout.up),
            (phrase("The bottom arm"), layout.down),
        )
        yield from (_labelled(title, _run(tiles, voice)) for title, tiles in arms if tiles)
    elif isinstance(layout, Tree):
        yield from _branches(layout.root, phrase("From the centre"), voice) if layout.root else ()
    else:
        yield template("The centre is {tile}.")(tile=voice.tile(layout.centre))
        for train in layout.trains:
            told = template("Tiles {where}: {tiles}.") if train.tiles else template("No tiles {where}.")
            marked = phrase("It is marked.") if train.marked else None
            yield sentences(told(where=voice.on_train(train.name), tiles=_run(train.tiles, voice)), marked)


def _run(tiles: Sequence[Laid], voice: Voice) -> Phrase:
    return joined(voice.halves(laid.first, laid.second) for laid in tiles)


def _branches(branch: Branch, title: Phrase, voice: Voice) -> Iterator[Phrase]:
    tiles = [branch.laid]
    while len(branch.children) == 1 and not branch.ends:
        (branch,) = branch.children
        tiles.append(branch.laid)
    yield _labelled(title, _run(tiles, voice))
    for child in branch.children:
        yield from _branches(child, template("From {tile}")(tile=voice.tile(branch.laid.tile)), voice)
