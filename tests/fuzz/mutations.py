"""Ways to spoil bytes, text and messages. Most results are nearly right, to get past the first check."""

from functools import cache

import msgpack
from msgspec import inspect

from p2pdomino.wire.frames import HEADER

NUMBERS = [0, 0, 1, 1, 2, 3, 4, 7, 8, 27, 28, 254, 255, 256, 65535, 2**31 - 1, 2**31, 2**63, 2**64 - 1, -1]
WORDS = [
    *("", " ", "draw", "pass", "6-6", "5-3@L", "3-5@R", "0-0@M", "*-*", "12-12", "13-1", "5-3 on 3"),
    *("commit", "reveal", "mix", "lock", "cut", "unlock", "call", "open", "stop"),
    *("classic", "mexican-train", "rounds", "hand_size", "target", "self", "game", "steady", "Ann", "You"),
    *("removed", "too_slow", "not_hosting", "stale", "[2001:db8::1]:28066", "192.0.2.1:0", "[::1", "a..b"),
    *("\x1b[2J", "a\rb\n", "\x00", "\u202eevil", "<3 & {0} %s", "٣-٥", "²", "e" + "\u0301" * 40, "语" * 80),
]
_PIECES = [*WORDS, *'0123456789-|:.,@[]{}%*"\\', "\ud800", "9" * 5000, "::", "1e999", "null", "[" * 2000]
_BYTES = [
    b"\xc1",
    b"\xd6\xff\0\0\0\0",
    b"\xdd\xff\xff\xff\xff",
    b"\xdb\xff\xff\xff\xff",
    b"\x91" * 2000,
    b"\x81",
]
_ANYTHING = [
    None,
    True,
    1.5,
    float("nan"),
    float("inf"),
    b"",
    [],
    {},
    [[]],
    {"type": "x"},
    {1: 2},
    "x" * 60_000,
]


def framed(fields):
    body = msgpack.packb(fields)
    return len(body).to_bytes(HEADER) + body


def spoilt_bytes(chance, data):
    for _ in range(chance.choice([1, 1, 1, 2, 5])):
        at = chance.randint(0, len(data))
        piece = chance.choice(
            [b"", chance.randbytes(1), chance.randbytes(4), chance.choice(_BYTES), data[:at]]
        )
        data = data[:at] + piece + data[at + chance.choice([0, 1, 1, len(piece), len(data)]) :]
    return data


def spoilt_frame(chance, frame):
    body = spoilt_bytes(chance, frame[HEADER:])
    return chance.choice([len(body).to_bytes(HEADER)] * 6 + [frame[:HEADER], chance.randbytes(HEADER)]) + body


def spoilt_text(chance, text):
    for _ in range(chance.choice([1, 1, 2, 4])):
        at = chance.randint(0, len(text))
        piece = chance.choice(
            ["", chance.choice(_PIECES), chance.choice(_PIECES), chr(chance.randrange(0x3000))]
        )
        text = text[:at] + piece + text[at + chance.choice([0, 0, 1, 3]) :]
    return text


class Forger:
    """Makes and alters the messages of some vocabularies, with values that real ones were seen to have."""

    def __init__(self, chance, *vocabularies):
        self._chance = chance
        self._shapes = {tag: _shape(kind) for each in vocabularies for tag, kind in each.kinds.items()}
        self._seen = {}

    def learn(self, fields):
        for name, value in fields.items():
            self._seen[name] = [value, *self._seen.get(name, ())][:6]

    def invented(self, vocabulary):
        tag = self._chance.choice(list(vocabulary.kinds))
        return {"type": tag} | self._value(self._shapes[tag], None)

    def altered(self, fields):
        return self._altered(fields, self._shapes.get(fields["type"]))

    def _altered(self, value, shape):
        chance = self._chance
        if chance.random() < 0.04:
            return (
                chance.choice(_ANYTHING + NUMBERS + WORDS)
                if "type" not in _keys(value)
                else value | {"x": []}
            )
        match shape, value:
            case inspect.StructType(fields=[_, *_] as fields), dict():
                field = chance.choice(fields)
                if chance.random() < 0.1:
                    return {name: old for name, old in value.items() if name != field.encode_name}
                if field.encode_name in value and chance.random() < 0.6:
                    return value | {field.encode_name: self._altered(value[field.encode_name], field.type)}
                return value | {field.encode_name: self._value(field.type, field.encode_name)}
            case inspect.VarTupleType(item_type=item), [_, *_]:
                at = chance.randrange(len(value))
                middle = chance.choice([[], [value[at]] * 2, [self._altered(value[at], item)]])
                return [*value[:at], *middle, *value[at + 1 :]]
            case inspect.DictType(), dict():
                return value | self._value(shape, None)
            case _, bytes():
                at = chance.randint(0, len(value) // 32) * 32
                piece = chance.choice([bytes(32), chance.randbytes(32), value[:32], b"\1" + bytes(31), b""])
                return value[:at] + piece + value[at + 32 :]
            case _, int() if not isinstance(value, bool):
                return min(value + chance.choice([-2, -1, 1, 2]), 2**64 - 1)
        return value if shape is None or "type" in _keys(value) else self._value(shape, None)

    def _value(self, shape, name):
        chance = self._chance
        if name in self._seen and chance.random() < 0.6:
            return chance.choice(self._seen[name])
        match shape:
            case inspect.StructType(fields=fields):
                present = (field for field in fields if field.required or chance.random() < 0.5)
                return {field.encode_name: self._value(field.type, field.encode_name) for field in present}
            case inspect.UnionType(types=types):
                return self._value(chance.choice(types), None)
            case inspect.VarTupleType(item_type=item):
                return [self._value(item, None) for _ in range(chance.choice([0, 1, 1, 2, 3, 9, 40]))]
            case inspect.DictType(value_type=item):
                return {chance.choice(WORDS): self._value(item, None) for _ in range(chance.randrange(3))}
            case inspect.LiteralType(values=values):
                return chance.choice(values)
            case inspect.BytesType(min_length=length):
                return chance.randbytes(length or chance.choice([0, 1, 32, 33, 64, 28 * 32]))
            case inspect.IntType():
                return chance.choice([chance.randrange(4), chance.choice(NUMBERS)])
            case inspect.FloatType():
                return chance.choice([0.0, 1e-9, 1.0, 1e6])
            case inspect.StrType():
                return chance.choice(WORDS)
            case inspect.BoolType():
                return chance.random() < 0.5
        return None


def _keys(value):
    return value if isinstance(value, dict) else ()


_shape = cache(inspect.type_info)
