"""Turning down what somebody asked for, which changes nothing."""

from p2pdomino.errors import CodedError
from p2pdomino.i18n import Phrase, phrase, received
from p2pdomino.node import phrases as say
from p2pdomino.rules.play import refusals as say_moves
from p2pdomino.wire import limits, messages
from p2pdomino.wire.text import clean, signed_chat

WORTH_RETRYING = ("not_hosting", "busy", "too_slow")
_MESSAGE_LENGTH = 300


class Refusal(CodedError):
    turn: int | None = None
    """That of a refused move."""

    def sent(self) -> messages.Refused:
        return messages.Refused(self.code, str(self), self.turn)


def chat_line(text: str) -> str:
    line = signed_chat(text)
    if len(text) > limits.CHAT_LENGTH or not line:
        raise Refusal(
            "chat_length", phrase("A chat line has from 1 to {most} characters.", most=limits.CHAT_LENGTH)
        )
    return line


def reason(message: messages.Refused | messages.Closed) -> Phrase:
    """A host writes English. Other languages get its translation, or else the meaning of its code."""
    known = say.CLOSED if isinstance(message, messages.Closed) else {**say_moves.BY_CODE, **say.REFUSED}
    english = clean(message.message, _MESSAGE_LENGTH)
    return (
        received(english, known.get(message.code))
        if english
        else phrase("The host said no, and gave no reason.")
    )


def refusal_of(refused: messages.Refused | Refusal) -> Refusal:
    if isinstance(refused, Refusal):
        return refused
    refusal = Refusal(clean(refused.code, 40), reason(refused))
    refusal.turn = refused.id
    return refusal
