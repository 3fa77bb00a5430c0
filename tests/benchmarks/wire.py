"""A referee on one kept-alive connection. A heavier client would add its cost to every figure."""

import http.client
import re
import time
from urllib.parse import urlencode

from tests.support.servers import csrf_token

VERSION = re.compile(rb'name="version" value="(\d+)"')


class Wire:
    def __init__(self, server, cookies, base):
        self.link = http.client.HTTPConnection("127.0.0.1", server.port, timeout=600)
        self.base, self.version, self.page = base, "0", b""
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
        headers = self.headers | ({"HX-Request": "true", "HX-Target": target} if target else {})
        began = time.perf_counter()
        self.link.request(
            method, route if route.startswith("/") else self.base + route, body, headers
        )
        response = self.link.getresponse()
        self.page = response.read()
        seconds = time.perf_counter() - began
        assert response.status < 400, (route, response.status)
        assert not response.getheader("X-Refused"), route
        if found := VERSION.search(self.page):
            self.version = found[1].decode()
        elif response.status == 204:
            self.version = str(int(self.version) + 1)
        return seconds
