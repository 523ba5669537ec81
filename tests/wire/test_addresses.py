import pytest

from p2pdomino import BadInput
from p2pdomino.wire.addresses import Address


@pytest.mark.parametrize(
    ("typed", "host", "port"),
    [
        ("192.0.2.7", "192.0.2.7", 28066),
        (" 192.0.2.7:4000 ", "192.0.2.7", 4000),
        ("kitchen.local:1", "kitchen.local", 1),
        ("::1", "::1", 28066),
        ("[::1]", "::1", 28066),
        ("[fe80::1%eth0]:65535", "fe80::1%eth0", 65535),
    ],
)
def test_every_form_of_address_is_read_and_prints_back(typed, host, port):
    assert Address.parse(typed) == (host, port) == Address.parse(str(Address(host, port)))


@pytest.mark.parametrize(
    "typed",
    ["", ":80", "a:", "a:0", "a:65536", "a:²", "192.168.1", "300.1.1.1", "[a]:1", "a b", "a\x00", "a" * 999],
)
def test_anything_else_is_refused(typed):
    with pytest.raises(BadInput):
        Address.parse(typed)
