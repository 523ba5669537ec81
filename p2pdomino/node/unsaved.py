"""What a node's disk has failed to keep, so that nothing is promised that is not on it."""

from typing import NamedTuple

from p2pdomino.i18n import Phrase, phrase, sentences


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
            lost = phrase("If this computer stops now, it cannot resume it.")
        elif self.from_round is None:
            lost = phrase("If this computer stops now, phones may have to ask for their seats.")
        else:
            lost = phrase(
                "If this computer stops now, play from round {number} on is lost.", number=self.from_round
            )
        return sentences(phrase("The match cannot be saved ({cause}).", cause=self.cause), lost)
