"""Where phones find the companion."""

import errno
import ipaddress
import socket
from dataclasses import dataclass
from urllib.parse import urlsplit

import ifaddr

from companion.errors import BadInput
from companion.validation import quoted

# Phones cannot reach the networks of containers and tunnels.
_UNREACHABLE = ("docker", "br-", "veth", "virbr", "tun", "utun", "tailscale", "wg")
_ONLY_HERE = ("localhost", "127.0.0.1", "::1")


@dataclass(frozen=True)
class Address:
    host: str
    port: int

    def urls(self) -> list[str]:
        """The likeliest first. Looked up each time, because a network may come up after the companion has."""
        hosts = _own_addresses() or ["127.0.0.1"] if ipaddress.ip_address(self.host).is_unspecified else [self.host]
        return [self.url(host) for host in hosts]

    def url(self, host: str) -> str:
        return f"http://{f'[{host}]' if ':' in host else host}{'' if self.port == 80 else f':{self.port}'}/"

    def for_phones(self) -> str | None:
        """None while there is no network."""
        return self.urls()[0] if _own_addresses() or not ipaddress.ip_address(self.host).is_unspecified else None

    def for_guests(self, used: str) -> str:
        """The link in the one QR code. It is the display's, unless the page was opened by a way that is not ours."""
        host, own = urlsplit(used).hostname or "", self.urls()[0]
        by_our_name = host.removesuffix(".local") == socket.gethostname().lower().removesuffix(".local")
        return own if host in _ONLY_HERE or (by_our_name and urlsplit(own).hostname not in _ONLY_HERE) else used


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError, ValueError) as error:
        number = getattr(error, "errno", None)
        if number == errno.EADDRINUSE:
            raise BadInput(f"port {port} is in use; stop the other program, or choose another with --port") from None
        if number == errno.EACCES:
            raise BadInput(f"no permission to use port {port}; choose one above 1023 with --port") from None
        raise BadInput(f"--host {quoted(host)} is not an address of this machine") from None


def _own_addresses() -> list[str]:
    adapters = sorted(ifaddr.get_adapters(), key=lambda adapter: adapter.name.startswith(_UNREACHABLE))
    found = [ip.ip for adapter in adapters for ip in adapter.ips if isinstance(ip.ip, str)]
    return [ip for ip in found if not (ipaddress.ip_address(ip).is_loopback or ipaddress.ip_address(ip).is_link_local)]
