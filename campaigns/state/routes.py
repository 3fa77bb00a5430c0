"""The ports that a ship has ahead of it, and those that it has visited."""

from collections.abc import Iterable

from django.db.models import Q, QuerySet

from campaigns.models import Event, Jump, PlannedPort, prepared

MOST_VISITED = 12
ROWS_SEARCHED = 100


@prepared.instances
def ports_ahead(ship_id: int, head: int) -> QuerySet[PlannedPort]:
    not_taken = Q(taken_by__isnull=True) | Q(taken_by__gt=head)
    return PlannedPort.objects.filter(not_taken, ship_id=ship_id).order_by("id")


def ports_visited(ship_id: int, head: int) -> list[str]:
    """The latest first."""
    ports = [port for ends in _latest_courses(ship_id, head) for port in ends if port]
    return list(dict.fromkeys(ports))[:MOST_VISITED]


@prepared.tuples
def _latest_courses(ship_id: int, head: int) -> QuerySet[Jump, tuple[str, str]]:
    jumps = Jump.objects.filter(ship_id=ship_id).as_of(head).reverse()
    return jumps.values_list("destination", "origin")[:ROWS_SEARCHED]


def last_port_call(ship_id: int, head: int) -> Event | None:
    # With no jump number, the index of a ship's events passes over all of its jumps.
    return prepared.last(
        Event, ship_id=ship_id, jump_number=None, kind=Event.Kind.PORT, id__lte=head
    )


def route_followed(routes: Iterable[list[PlannedPort]]) -> list[PlannedPort]:
    """Ships that jump together follow the route of the first that has one."""
    return next(filter(None, routes), [])
