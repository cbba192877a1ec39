"""A program that prints the address and port of each WLED that answers over mDNS.

It is run for each search, so that the daemon never holds zeroconf's memory, threads or sockets.
"""

import ipaddress
import sys
import time

from zeroconf import DNSQuestionType, IPVersion, ServiceBrowser, ServiceInfo, Zeroconf

SERVICE = "_wled._tcp.local."
_MOST = 16


def browse(address: str, port: int, seconds: float) -> list[tuple[str, int]]:
    """Asks the mDNS group on every interface, a hotspot's included, or else one responder on this machine."""
    local = ipaddress.ip_address(address).is_loopback
    names: set[str] = set()
    with Zeroconf([address], unicast=True) if local else Zeroconf(ip_version=IPVersion.V4Only) as mdns:
        # An answer to the group reaches us also where Avahi shares the port.
        question = DNSQuestionType.QM
        ServiceBrowser(
            mdns, SERVICE, [lambda name, **_: names.add(name)], addr=address, port=port, question_type=question
        )
        time.sleep(seconds)
        services = [ServiceInfo(SERVICE, name) for name in sorted(names.copy())[:_MOST]]
        return [
            (host, service.port or 80)
            for service in services
            if service.load_from_cache(mdns) or (not local and service.request(mdns, 1000, question))
            for host in service.parsed_addresses(IPVersion.V4Only)[:2]
        ]


if __name__ == "__main__":
    for found in browse(sys.argv[1], int(sys.argv[2]), float(sys.argv[3])):
        print(*found)
