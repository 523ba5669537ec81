"""Your choices in a turn: which there are, which is suggested, and what each would do."""

from p2pdomino.rules import DRAW, PASS, WILD, IllegalMove, Line, Move, Tile, Tree, View
from p2pdomino.rules.phrases import counted, listed
from p2pdomino.ui.words import SIDES, Names, count_sum

Choice = tuple[Move, ...]
"""The different ways to play one tile, best first; or just DRAW, or just PASS."""


def choices(view: View) -> list[Choice]:
    """In the order of the hand, with drawing and passing last."""
    ways: dict[Tile | Move, list[Move]] = {}
    for move in view.legal_moves:
        ways.setdefault(move.tile or move, []).append(move)
    found = []
    for key in (*view.hand, DRAW, PASS):
        if key in ways:
            best = sorted(ways[key], key=lambda move: _merit(view, move), reverse=True)
            # Where the last tile goes changes nothing, unless it can score.
            out = len(view.hand) == 1 and len({_scored(view, move) for move in best}) == 1
            found.append(tuple(best[:1] if out else best))
    return found


def meant(view: View, typed: str) -> Move:
    """The move that a player typed, or `IllegalMove`. A last tile needs an end only if `choices` asks."""
    try:
        return view.judge(typed)
    except IllegalMove as refusal:
        if refusal.code == "ambiguous" and len(view.hand) == len(ways := choices(view)[0]) == 1:
            return ways[0]
        raise


def suggested(view: View) -> Move:
    """Score if you can; otherwise shed the costliest tile, keeping wild ones."""
    return max(view.legal_moves, key=lambda move: _merit(view, move))


def _merit(view: View, move: Move) -> tuple[int, ...]:
    if move.tile is None:
        return (-1,)
    own_train = move.end == f"t{view.seat}"
    return _scored(view, move), move.tile.low is not WILD, own_train, view.rules.cost(move.tile), move.outward


def _scored(view: View, move: Move) -> int:
    if view.seat is None or not isinstance(view.layout, Line):
        return 0
    return view.after(move).scores[view.seat] - view.scores[view.seat]


def action(view: View, move: Move, names: Names) -> str:
    """What a move does, to follow "Enter": such as "plays 4-2 on the left 4"."""
    if move.tile is None:
        return "draws a tile" if move is DRAW else "passes"
    if move.end is None:
        return f"opens with {move.tile}"
    tile, layout = f"{move.touching}-{move.outward}", view.layout
    shows = next(end.shows for end in view.ends if end.name == move.end)
    if isinstance(layout, Line):
        return f"plays {tile} on the {SIDES[move.end]} {shows}"
    if isinstance(layout, Tree):
        return f"plays {tile} on {f'the waiting {layout.waiting}' if layout.waiting else _an_end(shows)}"
    return f"plays {tile} on {names.train(move.end)}"


def effect(view: View, move: Move) -> str:
    """What the table will be like after a move."""
    if move.tile is None:
        return ""
    after = view.after(move)
    layout, scored = after.layout, _scored(view, move)
    if isinstance(layout, Line) and layout.count:
        return f"The ends make {count_sum(layout)}" + (f": you score {scored}!" if scored else ".")
    if not after.hand:
        return "It is your last tile!"
    if isinstance(layout, Line):
        return f"The ends will be {listed((end.shows for end in after.ends), 'and')}."
    if isinstance(layout, Tree):
        if layout.waiting is move.tile:
            return f"It will wait for {counted(layout.needs, 'tile')}."
        if move.outward is WILD:
            return "" if move.tile.is_double else "That leaves a wild end."
        return f"That leaves {_an_end(move.outward)}."
    return "You must then cover it." if layout.open_double is move.tile else ""


def situation(view: View) -> str:
    """What to know before choosing: the tile just drawn, or that nothing fits."""
    stuck = not any(move.tile for move in view.legal_moves)
    if view.drawn:
        return f"You drew {view.drawn}" + (", which does not fit." if stuck and view.ends else ".")
    if not stuck:
        return ""
    return "None of your tiles fits." if view.ends else "You do not hold the opening tile."


def why_not(view: View, wish: Tile | Move) -> str:
    """The engine's own reason why a tile, a draw or a pass is not among the choices."""
    try:
        view.judge(wish)
    except IllegalMove as refusal:
        return str(refusal)
    return ""


def _an_end(shows: int) -> str:
    return "a wild end" if shows is WILD else f"an open {shows}"
