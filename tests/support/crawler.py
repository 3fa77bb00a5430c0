"""Following every address that the pages give, as one visitor."""

from collections import Counter, deque
from html.parser import HTMLParser
from typing import NamedTuple
from urllib.parse import parse_qs, urldefrag, urljoin, urlsplit

from django.conf import settings
from django.urls import Resolver404, resolve

from tests.support import routes

# The attributes whose address is fetched with GET, by the browser or by our scripts.
FETCHED = ("href", "src", "hx-get", "data-url", "data-load", "data-stream", "data-front")
VISITS_PER_SHAPE = 2


class Link(NamedTuple):
    method: str
    url: str
    in_dialog: bool = False


class PageLinks(HTMLParser):
    def __init__(self, url, html):
        super().__init__()
        self.url = url
        self.links = []
        self._form_method = "GET"
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "form":
            self._form_method = attrs.get("method", "get").upper()
        methods = dict.fromkeys(FETCHED, "GET")
        methods["hx-post"] = "POST"
        methods["data-keep-url"] = "POST"
        methods["action"] = self._form_method
        methods["formaction"] = attrs.get("formmethod", self._form_method).upper()
        for name, method in methods.items():
            if name not in attrs:
                continue
            # A misspelt template variable leaves nothing, which would lead to this same page.
            assert attrs[name], f"{self.url} has an empty {name}."
            url = urldefrag(urljoin(self.url, attrs[name])).url
            self.links.append(Link(method, url))
            if "data-dialog" in attrs:
                self.links.append(Link(method, url, in_dialog=True))


class Crawler:
    """Resolves every link, and visits a few of each route and query shape in each campaign."""

    def __init__(self, client):
        self.client = client
        self.route_names = set()
        self.static_files = set()
        self._seen = set()
        self._visits = Counter()

    def crawl(self, start):
        waiting = deque([(Link("GET", start), "the start")])
        while waiting:
            link, page = waiting.popleft()
            if link not in self._seen:
                self._seen.add(link)
                waiting.extend((found, link.url) for found in self._follow(link, page))

    def _follow(self, link, page):
        """Check one link, and return those that it leads to."""
        address = urlsplit(link.url)
        if address.scheme or address.netloc:
            return []  # Another site is never fetched.
        if address.path.startswith(settings.STATIC_URL):
            self.static_files.add(address.path)
            return []
        where = f"{link.method} {link.url}, from {page}"
        try:
            match = resolve(address.path)
        except Resolver404:
            raise AssertionError(f"No route for {where}") from None
        self.route_names.add(match.view_name)

        # Only ids are left out of the shape, so that each track and each help page is visited.
        arguments = [match.kwargs.get(name) for name in ("pk", "code", "track", "page")]
        query = sorted(parse_qs(address.query))
        shape = (link.method, link.in_dialog, match.view_name, *arguments, *query)
        self._visits[shape] += 1
        if self._visits[shape] > VISITS_PER_SHAPE:
            return []
        if link.method == "POST":
            assert "POST" in routes.methods(self.client, link.url), where
            return []
        return self._fetch(link, where)

    def _fetch(self, link, where):
        headers = {}
        if link.in_dialog:
            headers = {"HX-Request": "true", "HX-Target": "dialog-body"}
        response = self.client.get(link.url, headers=headers)
        # Not even a redirect: for a player, that would be a link to one of the referee's pages.
        assert response.status_code == 200, f"{response.status_code} for {where}"
        if response["Content-Type"].startswith("text/html"):
            return PageLinks(link.url, response.text).links
        return []
