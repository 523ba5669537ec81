"""Turning down what somebody asked for, which changes nothing."""

from collections.abc import Sequence

from p2pdomino.errors import CodedError
from p2pdomino.phrases import Phrase, all_of, received
from p2pdomino.phrases import moves as say_moves
from p2pdomino.phrases import table as say
from p2pdomino.wire import limits, messages
from p2pdomino.wire.text import clean, signed_chat

WORTH_RETRYING = ("not_hosting", "busy", "too_slow")
_MESSAGE_LENGTH = 300


class Refusal(CodedError):
    def sent(self, turn: int | None = None) -> messages.Refused:
        return messages.Refused(self.code, str(self), turn)


def chat_line(text: str) -> str:
    line = signed_chat(text)
    if len(text) > limits.CHAT_LENGTH or not line:
        raise Refusal("chat_length", say.CHAT_LENGTH(most=limits.CHAT_LENGTH))
    return line


def require_updates(outdated: Sequence[str]) -> None:
    if outdated:
        raise Refusal("update", say.MUST_UPDATE(count=len(outdated), names=all_of(outdated)))


def reason(message: messages.Refused | messages.Closed) -> Phrase:
    """A host writes English. Other readers get the meaning of its code."""
    known = say.CLOSED if isinstance(message, messages.Closed) else {**say_moves.BY_CODE, **say.REFUSED}
    english = clean(message.message, _MESSAGE_LENGTH)
    # One code stands for both of these, and the difference matters to whoever is turned away.
    exact = {str(each): each for each in (say.MATCH_HAS_BEGUN, say.MATCH_IS_OVER)}
    return received(english, exact.get(english) or known.get(message.code)) if english else say.NO_REASON
