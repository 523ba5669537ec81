"""Refusals: raised in a host, sent as `refused`, and translated again at the guest."""

from p2pdomino.errors import CodedError
from p2pdomino.i18n import Phrase, phrase, received
from p2pdomino.node import phrases
from p2pdomino.rules.play.refusals import BY_CODE
from p2pdomino.wire import limits, messages
from p2pdomino.wire.text import clean, signed_chat

NO_SEAT = ("started", "full")
WORTH_RETRYING = ("not_hosting", "busy", "too_slow")
_MESSAGE_LENGTH = 300
NO_SIGNALS = phrase("With partners, reactions wait until the round is over.")
NO_SLAM = phrase("Only the tile that you go out with can be slammed.")

# What each code means in general, for a host's sentence that no catalogue has.
_REFUSED = {
    "protocol": phrase("That table speaks another protocol: update the older p2pdomino."),
    "password": phrases.LOCKED,
    "full": phrase("Every seat at this table is taken."),
    "started": phrases.MATCH_HAS_BEGUN,
    "watchers": phrase("This table has too many watchers. Try again later."),
    "not_hosting": phrase("That player is not hosting just now."),
    "busy": phrase("Too many connections have not said hello. Try again."),
    "too_slow": phrase("You were not in within the time allowed. Try again."),
    "replaced": phrase("You are in already, on a newer connection."),
    "stale": phrases.TURN_IS_OVER,
    "watching": phrases.WATCHING,
    "chat_rate": phrase("That is a lot of chat at once: wait a moment."),
    "partners": NO_SIGNALS,
    "no_slam": NO_SLAM,
    "record_full": phrase("The record has no more room for chat."),
    "unknown": phrase("The host's p2pdomino cannot do that: it needs an update."),
    "unsaved": phrase("The host's computer cannot save the match, so it goes on."),
    "no_match": phrase("No match is being played just now."),
    "no_seat": phrase("Only a guest without a seat can wait for one."),
    "update": phrases.UPDATE_TO_FOLLOW,
    "players": phrase("That game is not for this number of players."),
}
_CLOSED = {
    "host_left": phrases.HOST_LEFT,
    "removed": phrases.REMOVED,
    "replaced": phrases.REPLACED,
    "too_slow": phrases.TOO_SLOW,
}


class Refusal(CodedError):
    """Turns down a request, which then changes nothing."""

    turn: int | None = None
    """The turn of a refused move."""
    claimable = False
    """A seat has the name of whoever was turned away."""

    @classmethod
    def of(cls, code: str) -> "Refusal":
        """With the code's general sentence."""
        return cls(code, _REFUSED[code])

    def sent(self) -> messages.Refused:
        return messages.Refused(self.code, str(self), self.turn, self.claimable)


def chat_line(text: str) -> str:
    line = signed_chat(text)
    if len(text) > limits.CHAT_LENGTH or not line:
        why = phrase("A chat line has from 1 to {most} characters.", most=limits.CHAT_LENGTH)
        raise Refusal("chat_length", why)
    return line


def reason(message: messages.Refused | messages.Closed) -> Phrase:
    """A host writes English. Other languages get its translation, or else the meaning of its code."""
    known = _CLOSED if isinstance(message, messages.Closed) else {**BY_CODE, **_REFUSED}
    english = clean(message.message, _MESSAGE_LENGTH)
    if not english:
        return phrase("The host said no, and gave no reason.")
    return received(english, known.get(message.code))


def refusal_of(refused: messages.Refused | Refusal) -> Refusal:
    if isinstance(refused, Refusal):
        return refused
    refusal = Refusal(clean(refused.code, 40), reason(refused))
    refusal.turn = refused.id
    return refusal
