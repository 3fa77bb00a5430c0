"""A referee on one kept-alive connection. A heavier client would add its cost to every figure."""

import http.client
import re
import time
from types import SimpleNamespace
from urllib.parse import urlencode

from tests.support.forms import OpenForm
from tests.support.servers import csrf_token

# An argument for `serve` that adds the routes /empty and /forget.
WITH_EMPTY = "--settings=tests.benchmarks.settings"
VERSION = re.compile(rb'name="version" value="(\d+)"')
FOR_CHECK = re.compile(rb'name="for_check" value="([^"]+)"')


class Wire:
    def __init__(self, server, cookies, base):
        self.connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=600)
        self.base = base
        self.version = "0"
        self.for_check = ""
        self.page = b""
        self.headers = {
            "Cookie": "; ".join(f"{name}={value}" for name, value in cookies.items()),
            "X-CSRFToken": csrf_token(cookies),
            "Content-Type": "application/x-www-form-urlencoded",
        }

    def get(self, route="", *, htmx=False):
        return self._send("GET", route, None, htmx)

    def post(self, route, **data):
        data = {"version": self.version, **data}
        if self.for_check:  # The dashboard sends its panel with every press.
            data["for_check"] = self.for_check
        return self._send("POST", route, urlencode(data), htmx=True)

    def post_without_page(self, route, **data):
        """As from a page that is not the dashboard, so that nothing is drawn and cached."""
        return self._send("POST", route, urlencode({"version": self.version, **data}), htmx=True)

    def submit(self, route, **changes):
        """Open a dialog, and return the seconds from sending it to having the new dashboard."""
        self.get(route, htmx=True)
        drawn = OpenForm(None, route, SimpleNamespace(text=self.page.decode())).values
        seconds = self._send("POST", route, urlencode({**drawn, **changes}), htmx=True)
        if self.location:  # The answer is another dialog.
            return seconds
        return seconds + self.get(htmx=True)

    def find(self, pattern):
        return re.search(pattern, self.page.decode())[1]

    def _send(self, method, route, body, htmx):
        """Returns the seconds from the request's first byte to the answer's last."""
        headers = dict(self.headers)
        if htmx:
            headers["HX-Request"] = "true"
        if not route.startswith("/"):
            route = self.base + route
        began = time.perf_counter()
        self.connection.request(method, route, body, headers)
        response = self.connection.getresponse()
        self.page = response.read()
        seconds = time.perf_counter() - began
        assert response.status < 400, (route, response.status)
        assert not response.getheader("X-Refused"), route
        self.location = response.getheader("Location")
        panel = FOR_CHECK.search(self.page)
        if panel:
            self.for_check = panel[1].decode()
        found = VERSION.search(self.page)
        if found:
            self.version = found[1].decode()
        elif response.status == 204:
            self.version = str(int(self.version) + 1)
        return seconds
