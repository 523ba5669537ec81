import errno
import os
import socket
import sys

import pytest

from p2pdomino import NotAdmitted
from p2pdomino.net.listening import listen


def refuse(monkeypatch, code):
    def create_server(*address, **options):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(socket, "create_server", create_server)


@pytest.mark.parametrize(
    ("system", "port", "why"),
    [("linux", 80, "above 1023"), ("win32", 80, "reserved"), ("win32", 50000, "reserved")],
)
def test_a_forbidden_port_is_not_called_in_use(monkeypatch, system, port, why):
    refuse(monkeypatch, errno.EACCES)
    monkeypatch.setattr(sys, "platform", system)
    with pytest.raises(NotAdmitted, match=why):
        listen("127.0.0.1", port)


def test_a_system_that_is_out_of_sockets_is_not_blamed_on_the_address(monkeypatch):
    refuse(monkeypatch, errno.EMFILE)
    with pytest.raises(OSError, match="open files"):
        listen("127.0.0.1", 0)
