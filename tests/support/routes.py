"""The URL table, filled in for a campaign."""

import re

from django.urls import get_resolver

from campaigns.models import Event


def patterns(resolver=None, prefix=""):
    """Each route's whole pattern and its view."""
    for each in (resolver or get_resolver()).url_patterns:
        pattern = prefix + str(each.pattern)
        if hasattr(each, "url_patterns"):
            yield from patterns(each, pattern)
        else:
            yield "/" + re.sub(r"<\w+:", "<", pattern), each.callback


def filled(pattern, table, person=None, **others):
    campaign, ship = table.campaign, table.ship()
    check = campaign.events.filter(kind__in=Event.PHASES, id__lte=campaign.head).last()
    values = {
        "pk": campaign.pk,
        "code": campaign.code,
        "uid": (person or next(iter(table.state.people.values()))).uid,
        "ship": ship.uid,
        "number": ship.last.number if ship.last else 1,
        "event": check.pk if check else 0,
        "check": check.pk if check else 0,
        "session": getattr(campaign.sessions.first(), "pk", 0),
        "page": "rules",
        "track": table.state.rules.running[0],
        **others,
    }
    return re.sub(r"<(\w+)>", lambda found: str(values[found[1]]), pattern)


def under(prefix):
    return [pattern for pattern, _ in patterns() if pattern.startswith(prefix)]
