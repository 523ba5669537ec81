import msgpack
import pytest

from p2pdomino.wire.frames import FrameReader, Malformed, unpack
from p2pdomino.wire.messages import TO_HOST, Chat
from tests.frames import frame


def nested(depth):
    return "x" if depth == 0 else [nested(depth - 1)]


def test_frames_come_out_whole_wherever_the_stream_is_cut():
    frames = [frame(type="a"), frame(type="b", text="x" * 300)]
    stream = b"".join(frames)
    for cut in range(len(stream)):
        reader = FrameReader()
        assert [*reader.feed(stream[:cut]), *reader.feed(stream[cut:])] == frames


def test_a_frame_over_64_kib_is_refused_on_its_length_alone():
    assert not list(FrameReader().feed((65536).to_bytes(4)))
    with pytest.raises(Malformed, match="65536"):
        list(FrameReader().feed((65537).to_bytes(4)))


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"\xc1",
        msgpack.packb({"type": "a"}) + b"\x00",
        msgpack.packb(["type"]),
        msgpack.packb({"type": 1}),
        msgpack.packb({"type": "a", 1: 2}),
        msgpack.packb({"type": "a", "x": msgpack.ExtType(1, b"")}),
        msgpack.packb({"type": "a", "x": msgpack.Timestamp(0)}),
        msgpack.packb({"type": "a", "x": [0] * 257}),
        msgpack.packb({"type": "a", "x": nested(8)}),
        b"\x81\xa4type\xa1\xff",
        b"\x91" * 60000,
        msgpack.packb({b"type": "a"}),
        msgpack.packb({"type": "a", b"x": nested(8)}),
        b"\xdd\xff\xff\xff\xff",
    ],
    ids=range(15),
)
def test_what_is_not_a_plain_map_within_the_limits_is_malformed(body):
    with pytest.raises(Malformed):
        unpack(frame(body))


def test_unknown_fields_and_types_are_left_for_later_releases():
    assert TO_HOST.read(unpack(frame(type="chat", text="hi", mood=nested(7)))) == Chat("hi")
    assert TO_HOST.read({"type": "wave"}) is None


def test_a_key_of_type_bin_is_an_unknown_field_at_any_depth():
    assert TO_HOST.read(unpack(frame(msgpack.packb({"type": "chat", "text": "hi", b"text": 1})))) == Chat(
        "hi"
    )
    assert unpack(frame(type="a", seats=[{b"name": 1, "name": "Ann"}]))["seats"] == [{"name": "Ann"}]


def test_a_field_of_the_wrong_type_is_named():
    with pytest.raises(Malformed, match="text"):
        TO_HOST.read({"type": "chat", "text": b"hi"})
