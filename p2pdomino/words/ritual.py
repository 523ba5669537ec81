"""How a round comes to its first tile: the lot, the shuffler, and the tile that is called for."""

from p2pdomino.phrases import Phrase, joined, phrase, sentences, template
from p2pdomino.rules import WILD, Lot, Tile, Tree, View
from p2pdomino.words.voice import Voice

_WILD_DOUBLE = Tile(WILD, WILD)


def draws(lot: Lot, voice: Voice) -> list[Phrase]:
    each = [
        joined(joined((voice.one(seat), voice.tile(tile)), " ") for seat, tile in enumerate(draw) if tile)
        for draw in lot
    ]
    again = (template("A tie, so again: {tiles}.")(tiles=tiles) for tiles in each[1:])
    return [template("The lot: {tiles}.")(tiles=each[0]), *again] if each else []


def opening(view: View, lot: Lot, voice: Voice) -> Phrase | None:
    yours, name = view.starter == voice.you, voice.names[view.starter]
    if not isinstance(view.layout, Tree):
        starts = template("{name} drew the heaviest tile, and starts.")(name=name)
        return (phrase("You drew the heaviest tile, and start.") if yours else starts) if lot else None
    double = voice.tile(view.layout.double)
    wild = template("If nobody holds {double}, {wild} opens and stands for it.")
    return sentences(
        phrase("You are the shuffler.") if yours else template("{name} is the shuffler.")(name=name),
        wild(double=double, wild=voice.tile(_WILD_DOUBLE)) if _WILD_DOUBLE in view.rules.tiles else None,
    )
