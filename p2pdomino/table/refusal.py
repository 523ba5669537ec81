"""Turning down what somebody asked for, which changes nothing."""

from p2pdomino.wire import limits
from p2pdomino.wire.text import signed_chat


class Refusal(Exception):
    """Something was turned down; `code` is for programs and the text for players."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


def chat_line(text: str) -> str:
    line = signed_chat(text)
    if len(text) > limits.CHAT_LENGTH or not line:
        raise Refusal("chat_length", f"A chat line has from 1 to {limits.CHAT_LENGTH} characters.")
    return line
