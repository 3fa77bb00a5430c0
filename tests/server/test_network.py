"""The address in the QR code, and the event loop that Windows gets."""

import asyncio
import errno
import socket
import sys
import threading
from contextlib import ExitStack

import httpx
import ifaddr
import pytest
import uvicorn
from django.core.management import CommandError

from campaigns.server import addresses, ports, running


def plug_in(monkeypatch, adapters):
    found = [
        ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name)])
        for name, address in adapters.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)


@pytest.mark.parametrize("real", ["wlp3s0", "en0", "eth0", "Intel(R) Wi-Fi 6 AX201 160MHz"])
@pytest.mark.parametrize(
    ("other", "address"),
    [
        ("vboxnet0", "192.168.57.1"),
        ("Ethernet 2", "192.168.56.1"),
        ("VirtualBox Host-Only Ethernet Adapter", "192.168.99.1"),
        ("Microsoft Wi-Fi Direct Virtual Adapter", "192.168.137.1"),
        ("tailscale0", "100.101.1.2"),
        ("unnamed", "100.101.1.2"),
        ("utun4", "10.8.0.2"),
        ("wg0", "10.2.0.2"),
        ("TAP-Windows Adapter V9", "10.8.0.2"),
        ("docker0", "172.17.0.1"),
        ("bridge100", "192.168.64.1"),
    ],
)
def test_the_real_network_comes_before_virtual_ones(monkeypatch, real, other, address):
    plug_in(monkeypatch, {other: address, real: "172.20.10.2", "lo": "127.0.0.1"})
    assert addresses.on_network() == ["172.20.10.2", address]


@pytest.mark.parametrize(
    ("host", "offered"),
    [
        ("0.0.0.0", ["192.168.1.7", "10.0.0.4"]),
        ("::", ["192.168.1.7", "10.0.0.4"]),
        ("10.0.0.4", ["10.0.0.4"]),
        ("127.0.0.1", []),
    ],
)
def test_phones_are_offered_only_addresses_that_listen(monkeypatch, host, offered):
    plug_in(monkeypatch, {"eth0": "10.0.0.4", "wlan0": "192.168.1.7"})
    monkeypatch.setenv(addresses.LISTENING, host)
    assert addresses.for_phones() == offered


@pytest.mark.server
def test_a_server_on_loopback_shows_no_qr_code(server):
    remote = server.start().referee().begin()
    page = remote.client.get(remote.base + "players/").text
    assert "View as player" in page
    assert "Scan to watch" not in page


async def say_nothing(scope, receive, send):
    await send({"type": "http.response.start", "status": 204})
    await send({"type": "http.response.body"})


def test_windows_gets_the_selector_loop_and_stays_within_its_sockets(monkeypatch):
    assert running.WINDOWS_CONNECTIONS < 512
    monkeypatch.setattr(running, "WINDOWS_CONNECTIONS", 5)
    config = uvicorn.Config(say_nothing, lifespan="off", log_config=None, ws="none")
    running.adapt(config, "win32")
    assert config.loop != "auto"
    assert config.get_loop_factory() is asyncio.SelectorEventLoop
    server = uvicorn.Server(config)
    listener = socket.create_server(("127.0.0.1", 0))
    address = listener.getsockname()
    thread = threading.Thread(target=server.run, args=[[listener]])
    thread.start()
    try:
        with ExitStack() as stack:
            phones = [stack.enter_context(socket.create_connection(address, 20)) for _ in range(9)]
            assert [phone.recv(1) for phone in phones[5:]] == [b""] * 4
            for phone in phones[:5]:
                phone.sendall(b"GET / HTTP/1.0\r\n\r\n")
                assert phone.makefile("rb").read().startswith(b"HTTP/1.1 204")
        assert httpx.get(f"http://127.0.0.1:{address[1]}/", trust_env=False).status_code == 204
    finally:
        server.should_exit = True
        thread.join()


def test_windows_passes_over_a_block_of_reserved_ports(monkeypatch):
    def reserved_below_9000(host, port):
        if port < 9000:
            raise PermissionError(errno.EACCES, "An attempt was made to access a socket")
        return port

    monkeypatch.setattr(ports, "_open", reserved_below_9000)
    with pytest.raises(CommandError, match="Cannot listen"):
        ports.listen("127.0.0.1", None)
    monkeypatch.setattr(sys, "platform", "win32")
    assert ports.listen("127.0.0.1", None) == 18420
