"""Frames as protocol.md defines them, made without the product's own code."""

import msgpack


def frame(message=None, /, **fields):
    body = message if isinstance(message, bytes) else msgpack.packb(fields if message is None else message)
    return len(body).to_bytes(4) + body


def hello(name="Zed", **fields):
    return frame({"type": "hello", "protocol": 1, "name": name} | fields)
