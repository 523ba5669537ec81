"""A first round with chosen hands. Its seeds are committed and opened as ever; they just decide nothing."""

from collections.abc import Sequence

from p2pdomino.fair.commit_reveal import CommitReveal
from p2pdomino.fair.deal import Deal
from p2pdomino.fair.dealers import Dealer, fair_deal
from p2pdomino.rules import Lot, Plan, Round, Tile


class _Arranged(CommitReveal):
    def __init__(self, ctx: bytes, plan: Plan, parties: tuple[int, ...], game: Round) -> None:
        self._game = game
        super().__init__(ctx, plan, parties)

    @property
    def hand_sizes(self) -> Sequence[int]:
        return self._game.position.counts

    def lot_shown(self, host_seed: bytes) -> Lot:
        return ()

    def round(self, order: Sequence[Tile], starter: int) -> Round:
        return self._game.copy()

    def shuffled(self, host_seed: bytes) -> tuple[list[Tile], int]:
        hands = [tile for seat in range(self.plan.players) for tile in self._game.hand(seat)]
        return [*hands, *self._game.boneyard], self._game.position.starter


def dealer_of(game: Round) -> Dealer:
    def deal(sealed: bool, ctx: bytes, plan: Plan, parties: tuple[int, ...]) -> Deal:
        if plan.number == 1:
            return _Arranged(ctx, plan, parties, game)
        return fair_deal(sealed, ctx, plan, parties)

    return deal
