"""Stands in for cloudflared and for Cloudflare's edge, on loopback only.

It takes cloudflared's arguments after a folder and a port of its own. It ends TLS on that port,
adds 150 ms to a round trip, holds back an event stream that was fetched by GET, and forwards an
empty POST as chunked. Its name is in DNS only a moment after it is ready.
tests/support/tunnels.py installs it, and steers it with files in the folder.
"""

import argparse
import asyncio
import json
import math
import os
import re
import secrets
import ssl
import sys
import time
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

ONE_WAY = 0.075  # Seconds.
MOST_IN_FLIGHT = 200
DNS_DELAY = 0.4  # Seconds. The real one's is up to 20.
VISITOR = "203.0.113.7"  # From a range that is kept for documentation.


def answer(writer, status, body=""):
    head = f"HTTP/1.1 {status} -\r\nContent-Length: {len(body)}\r\nConnection: close\r\n\r\n"
    writer.write((head + body).encode())
    writer.close()


def header(head, name):
    for line in head.decode("latin-1").split("\r\n")[1:]:
        key, _, value = line.partition(":")
        if key.lower() == name:
            return value.strip()
    return ""


async def body_of(head, reader):
    """Each piece as it comes, with its framing."""
    if header(head, "transfer-encoding") != "chunked":
        yield await reader.readexactly(int(header(head, "content-length") or 0))
        return
    size = None
    while size != 0:
        line = await reader.readline()
        size = int(line, 16)
        yield line + await reader.readexactly(size + 2)


class Edge:
    def __init__(self, folder, origin):
        self.folder = folder
        self.origin_port = origin.port
        self.hostname = f"quiet-{secrets.token_hex(4)}.tunnel.test"
        self.in_flight = 0
        self.in_dns_at = math.inf

    async def metrics(self, reader, writer):
        path = (await reader.readuntil(b"\r\n\r\n")).split()[1]
        if path == b"/quicktunnel":
            answer(writer, 200, json.dumps({"hostname": self.hostname}))
        elif path == b"/ready" and (self.folder / "disconnected").exists():
            answer(writer, 503)
        elif path == b"/ready":
            self.in_dns_at = min(self.in_dns_at, time.monotonic() + DNS_DELAY)
            answer(writer, 200)
        else:
            answer(writer, 404)

    async def visit(self, reader, writer):
        with suppress(OSError, EOFError, ValueError):
            while not writer.is_closing():
                head = await reader.readuntil(b"\r\n\r\n")
                body = b"".join([piece async for piece in body_of(head, reader)])
                await asyncio.sleep(ONE_WAY)
                if header(head, "host") != self.hostname or time.monotonic() < self.in_dns_at:
                    answer(writer, 530)
                elif self.in_flight >= MOST_IN_FLIGHT:
                    answer(writer, 429)
                else:
                    await self.forward(head, body, writer)
        await asyncio.sleep(ONE_WAY)
        writer.close()

    async def forward(self, head, body, visitor):
        reader, writer = await asyncio.open_connection("127.0.0.1", self.origin_port)
        self.in_flight += 1
        try:
            forwarded = f"X-Forwarded-For: {VISITOR}\r\nX-Forwarded-Proto: https\r\n\r\n"
            if head.startswith(b"POST ") and not body:
                head = re.sub(rb"(?i)content-length: 0", b"Transfer-Encoding: chunked", head)
                body = b"0\r\n\r\n"
            writer.write(head.removesuffix(b"\r\n") + forwarded.encode() + body)
            reply = await reader.readuntil(b"\r\n\r\n")
            is_stream = header(reply, "content-type") == "text/event-stream"
            if head.startswith(b"HEAD "):
                deliver(visitor, reply)
            elif head.startswith(b"GET ") and is_stream:
                deliver(visitor, b"".join([reply] + [x async for x in body_of(reply, reader)]))
            else:
                deliver(visitor, reply)
                async for piece in body_of(reply, reader):
                    deliver(visitor, piece)
        finally:
            self.in_flight -= 1
            writer.close()


def deliver(visitor, data):
    if visitor.is_closing():
        raise ConnectionResetError
    asyncio.get_running_loop().call_later(ONE_WAY, visitor.write, data)


async def serve(options):
    folder = options.folder
    origin = urlsplit(options.url)
    metrics = urlsplit(f"//{options.metrics}")
    assert origin.hostname == metrics.hostname == "127.0.0.1"
    edge = Edge(folder, origin)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(folder / "certificate.pem", folder / "key.pem")
    await asyncio.start_server(edge.visit, "127.0.0.1", options.port, ssl=tls)
    started = {
        "pid": os.getpid(),
        "url": options.url,
        "retries": options.max_edge_addr_retries,
        "config": Path(options.config).read_text(),
        "variables": [name for name in os.environ if name.startswith("TUNNEL_")],
    }
    with (folder / "starts").open("a") as starts:
        print(json.dumps(started), file=starts)
    await asyncio.sleep(0.3)  # The real one has no metrics port until it has been given a name.
    server = await asyncio.start_server(edge.metrics, "127.0.0.1", metrics.port)
    await server.serve_forever()


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("folder", type=Path)
    parser.add_argument("port", type=int)
    parser.add_argument("command", choices=["tunnel"])
    parser.add_argument("--no-autoupdate", action="store_true", required=True)
    parser.add_argument("--protocol", choices=["auto", "quic", "http2"])
    for name in ("--config", "--metrics", "--url"):
        parser.add_argument(name, required=True)
    parser.add_argument("--max-edge-addr-retries")
    options = parser.parse_args()
    if options.max_edge_addr_retries and (options.folder / "without the flag").exists():
        print("Incorrect Usage. flag provided but not defined: -max-edge-addr-retries\n\nNAME:")
        return
    now = time.strftime("%Y-%m-%dT%H:%M:%SZ")
    print(f"{now} INF Requesting new quick Tunnel...", file=sys.stderr, flush=True)
    if (options.folder / "offline").exists():
        sys.exit("failed to request quick Tunnel: no such host")
    asyncio.run(serve(options))


if __name__ == "__main__":
    main()
