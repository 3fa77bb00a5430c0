"""This machine's own names and addresses, looked up afresh so that they follow the Wi-Fi."""

import ipaddress
import socket
from collections.abc import Iterator

import ifaddr

LOOPBACK = ("localhost", "127.0.0.1", "[::1]")
VIRTUAL = ("docker", "br-", "veth", "virtual", "vmware", "vmnet", "virbr", "tun", "bridge")


def on_network() -> list[str]:
    """The IPv4 addresses that a phone might reach, likeliest first."""
    found = []
    for adapter in ifaddr.get_adapters():
        virtual = any(word in adapter.nice_name.lower() for word in VIRTUAL)
        for address in (ipaddress.IPv4Address(each.ip) for each in adapter.ips if each.is_IPv4):
            if not address.is_loopback and not address.is_link_local:
                found.append((virtual, not str(address).startswith("192.168."), str(address)))
    return [address for *_, address in sorted(found)]


class OwnHosts(list[str]):
    """ALLOWED_HOSTS for a laptop. Django stops at the first match, so loopback costs nothing."""

    def __iter__(self) -> Iterator[str]:
        yield from LOOPBACK
        yield from on_network()
        name = socket.gethostname()
        yield from (name, f"{name.removesuffix('.local')}.local")
