"""The page that the TV shows until the companion answers. The kiosk serves it to its own browser."""

import json
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

from companion.bundled import bundled


@dataclass(frozen=True)
class Progress:
    """`done` runs to 1, and is 0 when something is wrong. `link` is where to go on to, once there is one."""

    done: float
    doing: str
    cause: str
    advice: str
    link: str | None


@contextmanager
def start_page(progress: Callable[[], Progress]) -> Iterator[str]:
    """Gives the page's address."""

    class Handler(SimpleHTTPRequestHandler):
        def __init__(self, *connection: Any) -> None:
            super().__init__(*connection, directory=str(bundled("web")))

        def do_GET(self) -> None:
            if self.path != "/progress":
                return super().do_GET()
            self.send_response(200)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(json.dumps(asdict(progress())).encode())
            return None

        def log_message(self, *_: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/starting.html"
        finally:
            server.shutdown()
