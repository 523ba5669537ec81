"""Between the browsers and the program: it can let WebSockets hang, and it has the page note its errors."""

import re
import socket
import socketserver
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

# WebKit's driver can neither tell of errors, nor run a script before the page's own.
_NOTE_ERRORS = b"""window.errors = [];
for (const kind of ["error", "unhandledrejection", "securitypolicyviolation"])
  addEventListener(kind, (e) => errors.push(String(e.message || e.reason || e.violatedDirective)));
"""


@contextmanager
def relay(address: str, port: int, *, hangs: bool) -> Iterator[int]:
    """Gives the port that stands for `port`."""

    class Relay(socketserver.StreamRequestHandler):
        def handle(self) -> None:
            with suppress(OSError):
                request = b""
                while (line := self.rfile.readline()).strip():
                    request += line
                if hangs and b"upgrade: websocket" in request.lower():
                    self.rfile.read()
                elif request:
                    with socket.create_connection((address, port)) as server:
                        server.sendall(request + line)
                        self.pass_on(request, server)

        def pass_on(self, request: bytes, server: socket.socket) -> None:
            if request.startswith(b"GET /page/gate.js "):
                head, _, body = server.makefile("rb").read().partition(b"\r\n\r\n")
                self.wfile.write(
                    re.sub(rb"\r\nContent-Length: \d+", b"", head) + b"\r\n\r\n" + _NOTE_ERRORS + body
                )
            else:
                threading.Thread(target=_copy, args=(self.request, server), daemon=True).start()
                _copy(server, self.request)

    class Server(socketserver.ThreadingTCPServer):
        daemon_threads, request_queue_size = True, 64

    with Server((address, 0), Relay) as listening:
        threading.Thread(target=listening.serve_forever, daemon=True).start()
        try:
            yield listening.server_address[1]
        finally:
            listening.shutdown()


def _copy(source: socket.socket, sink: socket.socket) -> None:
    with suppress(OSError):
        while data := source.recv(65536):
            sink.sendall(data)
        sink.shutdown(socket.SHUT_WR)
