"""This machine's own names and addresses, looked up afresh so that they follow the Wi-Fi."""

import ipaddress
import os
import re
import socket
from collections.abc import Iterator

import ifaddr

LOOPBACK = ("localhost", "127.0.0.1", "[::1]")
EVERYWHERE = ("0.0.0.0", "::")
# Set by `serve`, in the environment so that its workers have it too.
LISTENING = "JUMPSICK_LISTENING_ON"

# Linux and macOS give an adapter a short name, and Windows gives its maker's description.
VIRTUAL_NAME = re.compile(
    r"^(br-|bridge|docker|feth|ipsec|lx[cd]br|podman|ppp|tap|u?tun|vbox|veth|virbr|vnic|wg|zt)"
    r"|virtual|vmware|vmnet|vpn|tunnel|tailscale|wireguard|zerotier|hamachi|nordlynx|anyconnect",
    re.IGNORECASE,
)
WIFI_NAME = re.compile(r"^wl|^en0$|wi-?fi|wireless|wlan|802\.11", re.IGNORECASE)
HOME_ROUTERS = ipaddress.IPv4Network("192.168.0.0/16")
TAILSCALE = ipaddress.IPv4Network("100.64.0.0/10")
VIRTUALBOX = ipaddress.IPv4Network("192.168.56.0/24")


def on_network() -> list[str]:
    """This machine's IPv4 addresses, with the one that phones are likeliest to reach first."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        for each in adapter.ips:
            if not each.is_IPv4:
                continue
            address = ipaddress.IPv4Address(each.ip)
            if address.is_loopback or address.is_link_local:
                continue
            # Between adapters of one rank, a home router's range sorts first.
            is_unusual = address not in HOME_ROUTERS
            ranked.append((_rank(adapter.nice_name, address), is_unusual, str(address)))
    return [address for _, _, address in sorted(ranked)]


def _rank(adapter: str, address: ipaddress.IPv4Address) -> int:
    """Wi-Fi, then a cable, then what is probably virtual, then what certainly is."""
    if VIRTUAL_NAME.search(adapter):
        return 3
    if WIFI_NAME.search(adapter):
        return 0
    if address in TAILSCALE or address in VIRTUALBOX:
        return 2
    return 1


def set_listening(address: str) -> None:
    os.environ[LISTENING] = address


def listens_everywhere() -> bool:
    return os.environ.get(LISTENING, "0.0.0.0") in EVERYWHERE


def for_phones() -> list[str]:
    """The addresses on the network at which the server is listening."""
    if listens_everywhere():
        return on_network()
    return [address for address in on_network() if address == os.environ[LISTENING]]


class OwnHosts(list[str]):
    """ALLOWED_HOSTS for a laptop. Django stops at the first match, so loopback costs nothing."""

    def __iter__(self) -> Iterator[str]:
        yield from LOOPBACK
        yield from on_network()
        name = socket.gethostname()
        yield from (name, f"{name.removesuffix('.local')}.local")
