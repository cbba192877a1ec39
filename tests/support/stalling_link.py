"""Wi-Fi that can stall: it passes every byte on to a port of this machine, but none while it is held."""

import socket
import threading
from contextlib import contextmanager, suppress


class StallingLink:
    def __init__(self, port):
        self._listener, self._to, self._clear = socket.create_server(("127.0.0.1", 0)), port, threading.Event()
        self.port = self._listener.getsockname()[1]
        self._clear.set()
        threading.Thread(target=self._accept, daemon=True).start()

    @contextmanager
    def stalled(self):
        self._clear.clear()
        try:
            yield
        finally:
            self._clear.set()

    def close(self):
        with suppress(OSError):
            self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                ends = self._listener.accept()[0], socket.create_connection(("127.0.0.1", self._to))
                for source, sink in (ends, ends[::-1]):
                    sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
                    threading.Thread(target=self._carry, args=(source, sink), daemon=True).start()

    def _carry(self, source, sink):
        with source, suppress(OSError):
            while data := source.recv(65536):
                self._clear.wait()
                sink.sendall(data)
        with suppress(OSError):
            sink.shutdown(socket.SHUT_RDWR)
