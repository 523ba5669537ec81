"""What speaks for one move beside another, in a player's words.

Invariants:
- A reason is a fact that the seat could check at the table. It is true of this move, and tells it from the
  other. Of several, the one that usually matters most is given.
- Reasons explain and never decide: the search has already said which move is better.
"""

from collections.abc import Iterator

from p2pdomino.bots.runs import best_run
from p2pdomino.i18n import Phrase, one_of, phrase
from p2pdomino.rules import PASS, WILD, Move, View
from p2pdomino.rules.layouts.trains import TrainsLayout
from p2pdomino.rules.play.inference import infer_hands

_FEW = 3  # unseen tiles
_HEAVIER = 3  # points
SUITS = (
    phrase("blanks", context="suit"),
    phrase("ones", context="suit"),
    phrase("twos", context="suit"),
    phrase("threes", context="suit"),
    phrase("fours", context="suit"),
    phrase("fives", context="suit"),
    phrase("sixes", context="suit"),
    phrase("sevens", context="suit"),
    phrase("eights", context="suit"),
    phrase("nines", context="suit"),
    phrase("tens", context="suit"),
    phrase("elevens", context="suit"),
    phrase("twelves", context="suit"),
)


class _After:
    """The table and the hand as a move leaves them."""

    def __init__(self, view: View, move: Move) -> None:
        self.move, self.view = move, view.after(move)
        self.position = position = self.view.position
        self.hand = self.view.hand_bits
        self.ends = {end.shows: end.fits & position.unplayed for end in position.layout.ends}
        self.mine, self.theirs = position.playable & self.hand, position.playable & ~self.hand
        self.blocks = position.turn is None and not (position.went_out or position.cut_short)
        self.cost = sum(map(view.rules.cost, self.view.hand))
        self.numbers = {half for tile in self.view.hand for half in (tile.high, tile.low)}
        self.followers = (self.ends.get(move.outward, 0) & self.hand).bit_count()

    @property
    def safe(self) -> bool:
        position = self.position
        replies = () if position.turn is None else position.moves_for(self.theirs, None)
        return not any(map(position.points_for, replies))


def reason_for(view: View, move: Move, other: Move) -> Phrase | None:
    return next(reasons_for(view, move, other), None)


def reasons_for(view: View, move: Move, other: Move) -> Iterator[Phrase]:
    seat = view.seat
    assert seat is not None
    if move.tile is None:
        return
    this, that = _After(view, move), _After(view, other)
    if this.position.cut_short and not that.position.cut_short:
        yield phrase("It wins the match at once.")
    if this.view.scores[seat] > that.view.scores[seat]:
        points = this.view.scores[seat] - view.scores[seat]
        yield phrase("It scores {count} point at once.", "It scores {count} points at once.", count=points)
    if this.blocks and not that.blocks:
        yield phrase(
            "It blocks the round, with {count} point left in your hand.",
            "It blocks the round, with {count} points left in your hand.",
            count=this.cost,
        )
    if other.tile is None:
        yield phrase("It lays a tile, which brings you nearer to going out.")
    elif this.position.turn is not None:
        if that.blocks:
            yield phrase("It keeps the round from being blocked.")
        if view.rules.is_wild(other.tile) and not view.rules.is_wild(move.tile):
            yield phrase("It saves a wild tile for when nothing else fits.")
        if isinstance(view.position.layout, TrainsLayout):
            yield from _on_trains(view, seat, this, that)
        else:
            yield from _on_shared_ends(view, seat, this, that)
        yield from _in_hand(view, this, that)


def _on_trains(view: View, seat: int, this: _After, that: _After) -> Iterator[Phrase]:
    now, here, there = (
        isinstance(layout := position.layout, TrainsLayout) and layout.marks >> seat & 1
        for position in (view.position, this.position, that.position)
    )
    if now and there and not here:
        yield phrase("It takes the marker off your train.")
    longer, shorter = (len(best_run(each.position, seat, each.hand).moves) for each in (this, that))
    if longer > shorter:
        yield phrase(
            "It leaves you a run of {count} tile for your own train.",
            "It leaves you a run of {count} tiles for your own train.",
            count=longer,
        )


def _on_shared_ends(view: View, seat: int, this: _After, that: _After) -> Iterator[Phrase]:
    position, following = view.position, this.position.turn
    assert following is not None
    opened = [half for half in this.ends if half not in that.ends and half != WILD]
    partners = [partner for partner in position.team_of(seat) if partner != seat]
    lacked = _lacked(view, following)
    if following not in partners and this.ends.keys() <= lacked and not that.ends.keys() <= lacked:
        suits = one_of(SUITS[half] for half in sorted(this.ends))
        yield phrase("The next player could not play on {suits}, and it leaves nothing else.", suits=suits)
    for partner in partners:
        for half in sorted(_lacked(view, partner, PASS) & that.ends.keys() - this.ends.keys()):
            yield phrase("Your partner has passed on {suit}, and it leaves no such end.", suit=SUITS[half])
    for half in opened:
        if this.ends[half] and not this.ends[half] & ~this.hand:
            yield phrase("It leaves an end of {suit}, which only you can play on.", suit=SUITS[half])
    for half in opened:
        if half in lacked:
            suit = SUITS[half]
            yield phrase("The next player could not play on {suit}, and it leaves such an end.", suit=suit)
    if view.rules.parts.in_play and this.safe and not that.safe:
        yield phrase("No tile that you have not seen can score after it.")
    if this.mine and not that.mine:
        yield phrase("It leaves you a tile that fits.")
    led = {move.outward for who, move in view.history if who in partners and move.tile}
    for half in opened:
        if half in led and not any(half in _lacked(view, partner) for partner in partners):
            yield phrase("Your partner has led to {suit}, and it leaves such an end.", suit=SUITS[half])
    if 0 < this.theirs.bit_count() <= min(_FEW, that.theirs.bit_count() - 2):
        yield phrase(
            "Only {count} tile that you have not seen fits after it.",
            "Only {count} tiles that you have not seen fit after it.",
            count=this.theirs.bit_count(),
        )


def _in_hand(view: View, this: _After, that: _After) -> Iterator[Phrase]:
    tile, other = this.move.tile, that.move.tile
    assert tile is not None and other is not None
    if tile.is_double and not other.is_double and not view.rules.is_wild(tile):
        yield phrase("It gets rid of a double, which is harder to lay later.")
    counted = view.rules.parts.blocking.compared != "nobody"
    if counted and that.cost - this.cost >= _HEAVIER:
        yield phrase(
            "It sheds {count} point more from your hand.",
            "It sheds {count} points more from your hand.",
            count=that.cost - this.cost,
        )
    if this.followers > that.followers:
        own = phrase(
            "You hold {count} tile that can follow it.", "You hold {count} tiles that can follow it."
        )
        yield own.format(count=this.followers)
    if len(this.numbers) > len(that.numbers):
        yield phrase("It keeps more different numbers in your hand.")


def _lacked(view: View, seat: int, shown_by: Move | None = None) -> set[int]:
    """The ends on which a seat could not play, and for which it cannot have drawn a tile since."""
    now = view.position
    position, failed = now.at_the_deal(), dict[int, int]()
    for who, move in now.log:
        forced = move.tile is None and move not in position.stage.besides and not position.stage.only
        if who == seat and forced and shown_by in (None, move):
            failed |= {end.shows: end.fits for end in position.layout.ends if end.shows != WILD}
        position.apply(move)
    possible = now.unplayed & ~view.hand_bits & ~infer_hands(now)[seat].lacks
    return {half for half, fits in failed.items() if not fits & possible}
