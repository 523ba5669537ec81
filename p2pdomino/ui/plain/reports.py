"""The lobby, the table and a turn in sentences. Nothing is drawn, so a screen reader can read it all."""

from collections import Counter
from collections.abc import Iterator, Sequence

from p2pdomino.rules import Branch, Laid, Line, Move, Tree, View, summary
from p2pdomino.rules.phrases import counted, listed
from p2pdomino.table.scene import Scene
from p2pdomino.ui import advice, narration, words
from p2pdomino.ui.words import SIDES, Names

COMMANDS = (
    "Type a move, such as 5-3, 5-3 left, 5-3 on 3, draw or pass. An empty line plays the suggested move.",
    "hand, table, players, scores and rules say how things stand. hint suggests a strong move.",
    "say TEXT, or /TEXT, chats. quit leaves the table.",
)
HOST_COMMANDS = (
    "start begins the match. add, or add easy, adds a bot. level 2 strong changes the bot in seat 2. "
    "remove 2 empties a seat. swap 2 3 changes the order, and so the partners."
)


def lobby(scene: Scene, invitations: Sequence[str]) -> list[str]:
    changed = [text for text, differs in words.house_lines(scene) if differs]
    lines = [f"{scene.table}: {summary(scene.rules)}. {scene.rules.pitch}"]
    lines += [f"House rules: {'; '.join(changed)}."] * bool(changed)
    lines.append(words.promise(scene.sealed))
    if invitations:
        lines += ["Friends join by typing:", *(f"  {command}" for command in invitations)]
    waiting = f"Waiting for {words.host_name(scene)} to start."
    return [
        *lines,
        HOST_COMMANDS if scene.hosting else waiting,
        "Type help for the commands, or rules for the rules.",
    ]


def seats(scene: Scene, now: float) -> str:
    each = []
    for seat, player in enumerate(scene.players):
        about = words.about_seat(scene, seat, now)
        each.append(f"{seat + 1} {player.name}" + f" ({about})" * bool(about))
    return f"Seats: {', '.join(each) or 'none taken'}. {words.seating_problem(scene)}"


def players(scene: Scene, now: float) -> list[str]:
    view, names = scene.view, Names.of(scene)
    if view is None:
        return [seats(scene, now)]
    lines = []
    for seat, player in enumerate(scene.players):
        facts = (
            words.team_of(scene, seat),
            counted(view.counts[seat], "tile"),
            counted(words.points(view, seat), "point"),
            words.absence(player, now),
            "to play" * (seat == view.turn),
        )
        lines.append(f"{names.one(seat)}: {', '.join(filter(None, facts))}.")
    return [*lines, f"{words.round_name(view)}, {words.boneyard(view)}."]


def scores(scene: Scene) -> list[str]:
    if not scene.outcomes:
        return ["No round has been finished yet.", *filter(None, [narration.voids(scene.voids)])]
    names, totals = Names.of(scene), scene.outcomes[-1].totals
    lines = []
    for seat, total in enumerate(totals):
        rounds = " + ".join(str(outcome.result.scores[seat]) for outcome in scene.outcomes)
        lines.append(f"{names.one(seat)}: {rounds} = {total}.")
    return [*lines, *filter(None, [narration.voids(scene.voids)])]


def hand(view: View) -> str:
    return f"Your hand: {' '.join(map(str, view.hand)) or 'empty'}."


def ends(view: View, names: Names) -> str:
    layout = view.layout
    if not view.ends:
        return "The table is empty."
    if isinstance(layout, Line):
        count = f" They make {words.count_sum(layout)}." if layout.count else ""
        return f"Ends: {', '.join(f'{SIDES[end.name]} {end.shows}' for end in view.ends)}.{count}"
    if isinstance(layout, Tree):
        counts = sorted(Counter(end.shows for end in view.ends).items())
        shown = (str(number) + f" ({count} times)" * (count > 1) for number, count in counts)
        return f"Open ends: {', '.join(shown)}. {words.demand(view)}"
    trains = (f"{end.name}, {names.train(end.name)}, needs {end.shows}" for end in view.ends)
    return f"Open: {'; '.join(trains)}. {words.demand(view)}"


def turn(scene: Scene, view: View, now: float) -> list[str]:
    names = Names.of(scene)
    clock = f" You have {words.duration(scene.turn_ends - now + 0.5)}." if scene.turn_ends else ""
    others = (f"{names.one(seat)} {count}" for seat, count in enumerate(view.counts) if seat != view.seat)
    return [
        f"Your turn.{clock} {ends(view, names)}",
        f"{hand(view)} {advice.situation(view)} Tiles held: {', '.join(others)}; {words.boneyard(view)}.",
        f"You can play {listed(_typed(way, view) for ways in advice.choices(view) for way in ways)}.",
        offer(view, advice.suggested(view), names),
    ]


def _typed(move: Move, view: View) -> str:
    """A move as it can be typed back, in words where its end has a name."""
    if isinstance(view.layout, Line) and move.end:
        return f"{move.touching}-{move.outward} {SIDES[move.end]}"
    return str(move)


def offer(view: View, move: Move, names: Names) -> str:
    return f"Enter {advice.action(view, move, names)}. {advice.effect(view, move)}"


def table(view: View, names: Names) -> list[str]:
    layout = view.layout
    if isinstance(layout, Line):
        arms = (
            ("The line, from the left", layout.tiles),
            ("The up arm", layout.up),
            ("The down arm", layout.down),
        )
        lines = [f"{title}: {_run(tiles)}." for title, tiles in arms if tiles]
    elif isinstance(layout, Tree):
        lines = list(_branches(layout.root, "From the centre")) if layout.root else []
    else:
        lines = [f"The centre is {layout.centre}."]
        for train in layout.trains:
            tiles = _run(train.tiles) or "not started"
            lines.append(f"{train.name}, {names.train(train.name)}{', marked' * train.marked}: {tiles}.")
    return [*lines, ends(view, names)]


def _run(tiles: Sequence[Laid]) -> str:
    return " ".join(f"{laid.first}-{laid.second}" for laid in tiles)


def _branches(branch: Branch, title: str) -> Iterator[str]:
    tiles = [branch.laid]
    while len(branch.children) == 1 and not branch.ends:
        (branch,) = branch.children
        tiles.append(branch.laid)
    open_ends = listed((end.name for end in branch.ends), "and") if branch.ends else ""
    yield f"{title}: {_run(tiles)}" + f", to end {open_ends}" * bool(open_ends) + "."
    for child in branch.children:
        yield from _branches(child, f"From {branch.laid.tile}")
