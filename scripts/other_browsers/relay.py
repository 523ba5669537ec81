"""A network on which plain requests pass, and a WebSocket hangs."""

import socket
import socketserver
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress


@contextmanager
def without_sockets(address: str, port: int) -> Iterator[int]:
    """Gives the port that stands for `port`."""

    class Relay(socketserver.StreamRequestHandler):
        def handle(self) -> None:
            with suppress(OSError):
                request = b""
                while (line := self.rfile.readline()).strip():
                    request += line
                if b"upgrade: websocket" in request.lower():
                    self.rfile.read()
                elif request:
                    with socket.create_connection((address, port)) as server:
                        server.sendall(request + line)
                        while data := server.recv(65536):
                            self.wfile.write(data)

    class Server(socketserver.ThreadingTCPServer):
        daemon_threads, request_queue_size = True, 64

    with Server((address, 0), Relay) as relay:
        threading.Thread(target=relay.serve_forever, daemon=True).start()
        try:
            yield relay.server_address[1]
        finally:
            relay.shutdown()
