"""A table without sockets or clocks, for testing bots and clients."""

from p2pdomino.testing.table import Socket, Table

__all__ = ["Socket", "Table"]
