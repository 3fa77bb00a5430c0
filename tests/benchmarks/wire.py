"""A referee on one kept-alive connection. A heavier client would add its cost to every figure."""

import http.client
import re
import time
from urllib.parse import urlencode

from tests.support.servers import csrf_token

# An argument for `serve` that adds the route /empty.
WITH_EMPTY = "--settings=tests.benchmarks.settings"
VERSION = re.compile(rb'name="version" value="(\d+)"')


class Wire:
    def __init__(self, server, cookies, base):
        self.connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=600)
        self.base = base
        self.version = "0"
        self.page = b""
        self.headers = {
            "Cookie": "; ".join(f"{name}={value}" for name, value in cookies.items()),
            "X-CSRFToken": csrf_token(cookies),
            "Content-Type": "application/x-www-form-urlencoded",
        }

    def get(self, route="", target=None):
        return self._send("GET", route, None, target)

    def post(self, route, **data):
        return self._send("POST", route, urlencode({"version": self.version, **data}), "page")

    def find(self, pattern):
        return re.search(pattern, self.page.decode())[1]

    def _send(self, method, route, body, target):
        """Returns the seconds from the request's first byte to the answer's last."""
        headers = dict(self.headers)
        if target:
            headers["HX-Request"] = "true"
            headers["HX-Target"] = target
        if not route.startswith("/"):
            route = self.base + route
        began = time.perf_counter()
        self.connection.request(method, route, body, headers)
        response = self.connection.getresponse()
        self.page = response.read()
        seconds = time.perf_counter() - began
        assert response.status < 400, (route, response.status)
        assert not response.getheader("X-Refused"), route
        found = VERSION.search(self.page)
        if found:
            self.version = found[1].decode()
        elif response.status == 204:
            self.version = str(int(self.version) + 1)
        return seconds
