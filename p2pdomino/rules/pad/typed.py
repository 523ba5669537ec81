"""Reading hands and scores as people type them: `19`, `12+7`, `6-5 4-4`, or a mixture."""

import re

from p2pdomino.errors import BadInput
from p2pdomino.i18n import phrase
from p2pdomino.i18n.values import quoted
from p2pdomino.rules.ruleset import Rules
from p2pdomino.rules.tiles import Tile, read_half
from p2pdomino.rules.typed import FULL_WIDTH

MOST_POINTS = 10_000
_LONGEST = 400
# Unlike in a move, a space or a comma parts two terms, and 65 is a number.
_JOINT = r" ?[-|:/x\u00d7\u0445\u2010-\u2014\u2212\u30fc] ?"
_TERM = re.compile(rf"(\d{{1,2}}|[*sw]){_JOINT}(\d{{1,2}}|[*sw])|(\d{{1,9}})")
_BETWEEN = re.compile(r"[\s+,;\u3001\[\]()]+")


def read_hand(given: int | str, rules: Rules) -> tuple[int, tuple[Tile, ...]]:
    """What a hand counts, and its tiles if all of them were named."""
    if (terms := _terms(given)) is None:
        wrong = phrase("{given} is neither a count nor tiles. Type 19, 12+7 or 6-5 4-4.")
        raise BadInput(wrong.format(given=quoted(given)))
    tiles = [term for term in terms if isinstance(term, Tile)]
    check_tiles(tiles, rules)
    count = sum(rules.cost(term) if isinstance(term, Tile) else term for term in terms)
    if count > (most := sum(rules.costs.values())):
        raise BadInput(phrase("{count} is too much: the whole set counts {most}.", count=count, most=most))
    return count, tuple(sorted(tiles)) if len(tiles) == len(terms) else ()


def check_tiles(tiles: list[Tile], rules: Rules) -> None:
    for at, tile in enumerate(tiles):
        if tile not in rules.costs:
            raise BadInput(phrase("This game's set has no {tile}.", tile=tile))
        if tile in tiles[:at]:
            raise BadInput(phrase("{tile} is there twice, and the set has only one.", tile=tile))


def read_points(given: int | str) -> int:
    terms = _terms(given)
    numbers = [term for term in terms or () if isinstance(term, int)]
    if numbers != terms or sum(numbers) > MOST_POINTS:
        wrong = phrase("{given} is no score. Type a whole number from 0 to {most}, or a sum such as 12+7.")
        raise BadInput(wrong.format(given=quoted(given), most=MOST_POINTS))
    return sum(numbers)


def _terms(given: int | str) -> list[int | Tile] | None:
    if isinstance(given, int):
        return [given] if given >= 0 else None
    text = " ".join(given.translate(FULL_WIDTH).lower().split())
    terms: list[int | Tile] = []
    for word in filter(None, _BETWEEN.split(re.sub(_JOINT, "-", text))):
        found = _TERM.fullmatch(word)
        # 00 may be a tile, and so may 05; the 000 of 1,000 is no term.
        if found is None or len(text) > _LONGEST or (found[3] and len(word) > 1 and int(word[0]) == 0):
            return None
        terms.append(int(word) if found[3] else Tile(read_half(found[1]), read_half(found[2])))
    return terms or None
