"""How a match ends: what may be scored near the target, and whether totals can be lost."""

from collections.abc import Iterable, Sequence

from p2pdomino.i18n import Phrase


class Finish:
    """The part of a game that limits scoring near the target. By default, points just add up."""

    def pays(self, total: int, target: int) -> bool:
        """Whether points in play are paid, if they would make this total. At the target, the match ends."""
        return True

    def wipes(self, totals: Sequence[int], winners: tuple[int, ...]) -> bool:
        """Whether this win sets every total to 0, in place of scoring."""
        return False

    def clauses(self, target: int | None) -> Iterable[Phrase]:
        return ()

    def at_once(self) -> bool:
        """Whether points in play can reach the target."""
        return self.pays(1, 1)
