"""A WLED controller on loopback: it takes DDP, serves /json/si, and answers mDNS questions sent straight to it."""

import json
import socket
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, HTTPServer

import zeroconf

from tests.support.lights import horses_on

SERVICE = "_wled._tcp.local."
_IN, _A, _PTR, _TXT, _SRV, _ANSWER = 1, 1, 12, 16, 33, 0x8400


class _Socket:
    """Hands each datagram to `take`, in a thread."""

    def __init__(self, take, port=0):
        self.link = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self.link.bind(("127.0.0.1", port))
        self.link.settimeout(0.02)
        self.address, self._open = self.link.getsockname(), True
        self._thread = threading.Thread(target=self._listen, args=(take,))
        self._thread.start()

    def _listen(self, take):
        while self._open:
            with suppress(TimeoutError):
                take(*self.link.recvfrom(9000))

    def close(self):
        self._open = False
        self._thread.join()
        self.link.close()


class StandInWled:
    _parts = b""

    def __init__(self, name="Table", mac="a0b1c2d3e4f5", leds=144):
        self.name, self.mac, self.leds = name, mac, {"count": leds}
        self.frame, self.sender, self.receives, self.answers = b"", "", True, True
        self.state, self.liveseg = {"bri": 255, "lor": 0}, -1
        self._ddp = _Socket(self._show)
        self.port = self._ddp.address[1]
        self._serve()

    def _show(self, packet, sender):
        if self.receives:
            self._parts = self._parts[: int.from_bytes(packet[4:8])] + packet[10:]
            if packet[0] & 1:
                self.frame, self.sender = self._parts, self.sender or sender[0]

    def _serve(self):
        wled = self

        class Page(BaseHTTPRequestHandler):
            def do_GET(self):
                if not wled.answers:
                    return
                info = {"name": wled.name, "mac": wled.mac, "leds": wled.leds, "live": bool(wled.sender)}
                self.send_response(200 if self.path == "/json/si" else 404)
                self.end_headers()
                info |= {"lip": wled.sender, "ver": "0.15.0", "liveseg": wled.liveseg}
                self.wfile.write(json.dumps({"state": wled.state, "info": info}).encode())

            def log_message(self, *_):
                pass

        self._web = HTTPServer(("127.0.0.1", 0), Page)
        self.web_port = self._web.server_port
        threading.Thread(target=self._web.serve_forever, args=(0.02,)).start()

    def move(self):
        """macOS has only one loopback address, so a new port stands for a new address."""
        before = self._web
        self._serve()
        before.shutdown()
        before.server_close()

    @property
    def lit(self):
        """The frame after WLED's own brightness."""
        return bytes(level * self.state["bri"] >> 8 for level in self.frame)

    def horses(self):
        return horses_on(list(zip(self.frame[0::3], self.frame[1::3], self.frame[2::3], strict=True)))

    def close(self):
        self._ddp.close()
        self._web.shutdown()
        self._web.server_close()


class Responder(_Socket):
    def __init__(self, *controllers):
        self.controllers = list(controllers)
        super().__init__(self._answer)

    def _answer(self, packet, sender):
        if [question.name for question in zeroconf.DNSIncoming(packet).questions] != [SERVICE]:
            return
        for wled in self.controllers:
            host, answer = f"wled-{wled.mac[6:]}", zeroconf.DNSOutgoing(_ANSWER, multicast=False)
            for record in (
                zeroconf.DNSPointer(SERVICE, _PTR, _IN, 4500, f"{host}.{SERVICE}"),
                zeroconf.DNSService(f"{host}.{SERVICE}", _SRV, _IN, 120, 0, 0, wled.web_port, f"{host}.local."),
                zeroconf.DNSText(f"{host}.{SERVICE}", _TXT, _IN, 4500, b"\x10mac=" + wled.mac.encode()),
                zeroconf.DNSAddress(f"{host}.local.", _A, _IN, 120, socket.inet_aton("127.0.0.1")),
            ):
                answer.add_answer_at_time(record, 0)
            self.link.sendto(answer.packets()[0], sender)
