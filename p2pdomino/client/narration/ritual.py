"""How a round comes to its first tile: the lot, the shuffler, and the tile that is called for."""

from p2pdomino.client.narration.perspective import Perspective
from p2pdomino.i18n import Phrase, joined, phrase, sentences
from p2pdomino.rules import WILD, Lot, Tile, Tree, View

_WILD_DOUBLE = Tile(WILD, WILD)


def draws(lot: Lot, perspective: Perspective) -> list[Phrase]:
    each = [
        joined(
            joined((perspective.one(seat), perspective.tile(tile)), " ")
            for seat, tile in enumerate(draw)
            if tile
        )
        for draw in lot
    ]
    again = (phrase("A tie, so again: {tiles}.", tiles=tiles) for tiles in each[1:])
    return [phrase("The lot: {tiles}.", tiles=each[0]), *again] if each else []


def opening(view: View, lot: Lot, perspective: Perspective) -> Phrase | None:
    yours, name = view.starter == perspective.you, perspective.names[view.starter]
    if not isinstance(view.layout, Tree):
        starts = phrase("{name} drew the heaviest tile, and starts.", name=name)
        return (phrase("You drew the heaviest tile, and start.") if yours else starts) if lot else None
    double = perspective.tile(view.layout.double)
    wild = phrase("If nobody holds {double}, {wild} opens and stands for it.")
    return sentences(
        phrase("You are the shuffler.") if yours else phrase("{name} is the shuffler.", name=name),
        wild.format(double=double, wild=perspective.tile(_WILD_DOUBLE))
        if _WILD_DOUBLE in view.rules.tiles
        else None,
    )
