"""The URL table, filled in for a campaign."""

import re
from collections.abc import Callable
from typing import NamedTuple

from django.urls import get_resolver

from campaigns.models import Campaign, Event

METHODS = {"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE"}


class Route(NamedTuple):
    name: str | None  # With its namespace, as `reverse` takes it.
    pattern: str
    view: Callable


def every_route(resolver=None, prefix="/", namespace=""):
    for each in (resolver or get_resolver()).url_patterns:
        pattern = prefix + re.sub(r"<\w+:", "<", str(each.pattern))
        if not hasattr(each, "url_patterns"):
            yield Route(each.name and namespace + each.name, pattern, each.callback)
        elif each.namespace:
            yield from every_route(each, pattern, f"{namespace}{each.namespace}:")
        else:
            yield from every_route(each, pattern, namespace)


def patterns():
    """Each route's whole pattern and its view."""
    return [(route.pattern, route.view) for route in every_route()]


def methods(client, url):
    """The methods that an address takes. The client must be allowed to use it."""
    response = client.options(url)
    if response.status_code == 405:
        return set(response["Allow"].split(", "))
    assert response.status_code == 200, url
    return METHODS


def make_reachable(pattern, table):
    """The bin's routes find only a campaign in the bin, and the rest only one outside it."""
    Campaign.objects.filter(pk=table.campaign.pk).update(in_bin=pattern.startswith("/bin/"))


def filled(pattern, table, person=None, **others):
    """Only what the pattern names is looked up, because the tests ask for thousands of these."""
    campaign = table.campaign
    state = table.state
    ship = next(iter(state.ships.values()))

    def latest_check():
        return getattr(campaign.events.crew_checks().as_of(campaign.head).last(), "pk", 0)

    values = {
        "pk": lambda: campaign.pk,
        "code": lambda: campaign.code,
        "uid": lambda: (person or next(iter(state.people.values()))).uid,
        "ship": lambda: ship.uid,
        "number": lambda: ship.last.number if ship.last else 1,
        "event": latest_check,
        "check": latest_check,
        "skip": lambda: getattr(campaign.events.filter(kind=Event.Kind.SKIP).first(), "pk", 0),
        "note": lambda: table.note().pk,
        "session": lambda: getattr(campaign.sessions.first(), "pk", 0),
        "page": lambda: "rules",
        "track": lambda: state.rules.running[0],
    }

    def value_of(found):
        name = found[1]
        return str(others[name] if name in others else values[name]())

    return re.sub(r"<(\w+)>", value_of, pattern)


def under(prefix):
    return [pattern for pattern, _ in patterns() if pattern.startswith(prefix)]
