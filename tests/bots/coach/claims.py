"""What each reason claims, worked out by playing the move on the whole round."""

from p2pdomino.bots.coach.reasons import SUITS
from p2pdomino.rules import DRAW, PASS, WILD, Round


class Then:
    """A round after one move."""

    def __init__(self, game, move):
        self.seat, self.move, self.before = game.turn, move, game.view(game.turn)
        self.game = game.copy()
        self.game.play(move)
        self.view = view = self.game.view(self.seat)
        self.hand, self.rules, self.tile = view.hand, view.rules, move.tile
        self.scored = view.scores[self.seat] - self.before.scores[self.seat]
        self.shown = {end.shows for end in view.ends}
        self.team = game.position.team_of(self.seat)
        self.blocked = bool(self.game.result and self.game.result.blocked)

    def fitting(self, tiles, shows=None):
        ends = [end for end in self.view.ends if shows in (None, end.shows)]
        return [tile for tile in tiles if any(tile.bit & end.fits for end in ends)]

    @property
    def trains(self):
        return getattr(self.view.layout, "trains", None)

    @property
    def double(self):
        """The tile just laid, if it is a double that everybody must play on."""
        waits = self.view.layout.open_double if self.trains else getattr(self.view.layout, "waiting", None)
        return self.tile if waits is self.tile else None

    @property
    def mine(self):
        if not self.trains or self.view.layout.open_double:
            return self.fitting(self.hand)
        tips = {train.shows for train in self.trains if train.marked or train.owner in (None, self.seat)}
        return [tile for tile in self.hand if tips & {tile.high, tile.low}]

    @property
    def run(self):
        def longest(shows, tiles):
            fits = (tile for tile in tiles if shows in (tile.high, tile.low))
            return max((1 + longest(tile.weight - shows, tiles - {tile}) for tile in fits), default=0)

        return longest(self.trains[self.seat].shows, set(self.hand))

    @property
    def threats(self):
        """The best score of each unseen tile that would score, in the next player's hand."""
        found, turn = [], self.game.turn
        for tile in self.fitting(self.view.unseen) if turn is not None else ():
            hands = [tile.bit if seat == turn else 0 for seat in range(self.view.players)]
            moves = Round(self.game.position.copy(), hands, ()).legal_moves()
            after = [self.game.position.copy() for _ in moves]
            for position, move in zip(after, moves, strict=True):
                position.apply(move)
            found.append(max(position.scores[turn] - self.view.scores[turn] for position in after))
        return [points for points in found if points]

    def could_not_play(self, seat, shows, kinds=(DRAW, PASS)):
        """It showed so at the table, and truly holds no such tile."""
        position, showed = self.game.position.at_the_deal(), False
        for who, move in self.before.history:
            showed |= who == seat and move in kinds and shows in {end.shows for end in position.layout.ends}
            position.apply(move)
        return showed and not self.fitting(self.game.hand(seat), shows)

    def led(self, seats, shows):
        return any(who in seats and move.tile and move.outward == shows for who, move in self.before.history)

    @property
    def partners(self):
        return set(self.team) - {self.seat}


def suit(said):
    return SUITS.index(said["suit"])


def pips(tile):
    return sum(half for half in (tile.high, tile.low) if half != WILD)


def holding(then, number):
    return [tile for tile in then.hand if number in (tile.high, tile.low)]


# By a reason's text: whether it is true of the move `a`, beside the move `b`.
CLAIMS = {
    "It wins the match at once.": lambda a, b, said: (
        a.game.turn is None and a.view.totals[a.seat] + a.view.scores[a.seat] >= a.rules.target
    ),
    "It scores {count} point at once.": lambda a, b, said: a.scored >= said["count"] > b.scored,
    "It is your last tile, so you go out.": lambda a, b, said: not a.hand,
    "It blocks the round, with {count} point left in your hand.": lambda a, b, said: (
        a.blocked and sum(map(a.rules.cost, a.hand)) == said["count"]
    ),
    "It keeps the round from being blocked.": lambda a, b, said: b.blocked and not a.blocked,
    "It saves a wild tile for when nothing else fits.": lambda a, b, said: (
        sum(map(a.rules.is_wild, a.hand)) > sum(map(a.rules.is_wild, b.hand))
    ),
    "It leaves you {count} tile, where {other} would leave {more}.": lambda a, b, said: (
        (len(a.hand), len(b.hand)) == (said["count"], said["more"])
    ),
    "It takes the marker off your train.": lambda a, b, said: (
        a.before.layout.trains[a.seat].marked and not a.trains[a.seat].marked
    ),
    "It holds back {double}, which you could not cover.": lambda a, b, said: (
        said["double"] in a.hand and b.double is said["double"] and not b.fitting(b.hand)
    ),
    "You can cover this double yourself, and so lay two tiles in one turn.": lambda a, b, said: (
        a.double and a.game.turn == a.seat and any(move.tile for move in a.game.legal_moves())
    ),
    "It leaves you a run of {count} tile for your own train.": lambda a, b, said: a.run >= said["count"],
    "It goes on your own train, where {count} more tile can follow it.": lambda a, b, said: (
        a.move.end == a.trains[a.seat].name and a.run >= said["count"]
    ),
    "It uses another player's train while that has a marker.": lambda a, b, said: any(
        train.name == a.move.end and train.marked and train.owner != a.seat for train in a.trains
    ),
    "The next player could not play on {suits}, and it leaves nothing else.": lambda a, b, said: all(
        a.could_not_play(a.game.turn, shows) for shows in a.shown
    ),
    "Your partner has passed on {suit}, and it leaves no such end.": lambda a, b, said: (
        suit(said) not in a.shown and any(b.could_not_play(seat, suit(said), [PASS]) for seat in a.partners)
    ),
    "It leaves an end of {suit}, which only you can play on.": lambda a, b, said: (
        a.fitting(a.hand, suit(said)) and not a.fitting(a.view.unseen, suit(said))
    ),
    "The next player could not play on {suit}, and it leaves such an end.": lambda a, b, said: (
        suit(said) in a.shown and a.could_not_play(a.game.turn, suit(said))
    ),
    "No tile that you have not seen can score after it.": lambda a, b, said: not a.threats,
    "The next tile can score at most {points} after it, instead of {more}.": lambda a, b, said: (
        (max(a.threats), max(b.threats)) == (said["points"], said["more"])
    ),
    "Only {count} unseen tile can score after it, instead of {more}.": lambda a, b, said: (
        (len(a.threats), len(b.threats)) == (said["count"], said["more"])
    ),
    "Everybody must play on this double next, and you hold {count} tile for it.": lambda a, b, said: (
        a.double and len(a.fitting(a.hand)) == said["count"]
    ),
    "It leaves you a tile that fits.": lambda a, b, said: a.mine,
    "Your partner has led to {suit}, and it leaves such an end.": lambda a, b, said: (
        suit(said) in a.shown and a.led(a.partners, suit(said))
    ),
    "An opponent has led to {suit}, and it leaves no such end.": lambda a, b, said: (
        suit(said) not in a.shown and a.led(set(range(a.view.players)) - set(a.team), suit(said))
    ),
    "It gets rid of a double, which is harder to lay later.": lambda a, b, said: a.tile.high == a.tile.low,
    "After it, {count} of your tiles fits, instead of {fewer}.": lambda a, b, said: (
        (len(a.mine), len(b.mine)) == (said["count"], said["fewer"])
    ),
    "It keeps {tile}, the last of your {suit}.": lambda a, b, said: holding(a, suit(said)) == [said["tile"]],
    "It makes a place for your double, {double}.": lambda a, b, said: said["double"] in a.mine,
    "After it, {count} unseen tile fits for the next player, instead of {more}.": lambda a, b, said: (
        [len(each.fitting(each.view.unseen)) for each in (a, b)] == [said["count"], said["more"]]
    ),
    "It sheds {count} pip more than {other}.": lambda a, b, said: (
        b.tile is said["other"] and pips(a.tile) - pips(b.tile) == said["count"]
    ),
    "It sheds {count} point more than {other}.": lambda a, b, said: (
        b.tile is said["other"] and a.rules.cost(a.tile) - a.rules.cost(b.tile) == said["count"]
    ),
}
