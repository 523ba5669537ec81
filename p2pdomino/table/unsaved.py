"""What a node's disk has failed to keep, so that nothing is promised that is not on it."""

from typing import NamedTuple

from p2pdomino.phrases import Phrase, sentences
from p2pdomino.phrases import table as say


class Unsaved(NamedTuple):
    cause: Phrase
    from_round: int | None
    """The round in which the stored record stops. None if it is whole."""
    can_resume: bool
    """The seat's key is stored, and so is some of the record."""
    places: tuple[str, ...] = ()
    """Folders that have room."""

    def loss(self, *, under_way: bool) -> Phrase:
        """What stopping now would cost."""
        if under_way and not self.can_resume:
            lost = say.LOSES_MATCH
        else:
            lost = say.LOSES_ROOM if self.from_round is None else say.LOSES_ROUNDS(number=self.from_round)
        return sentences(say.CANNOT_SAVE(cause=self.cause), lost)
