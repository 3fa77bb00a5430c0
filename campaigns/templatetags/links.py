"""Links in the templates that the referee and the players share."""

from functools import lru_cache
from typing import NamedTuple

from django import template
from django.urls import reverse

register = template.Library()


class Links(NamedTuple):
    """Whose addresses a page uses. A template gets one as `links`."""

    namespace: str
    key: int | str  # The campaign's id for the referee, and the link's code for a player.


@register.simple_tag(takes_context=True)
def viewer_url(context: template.Context, name: str, *args: object) -> str:
    """Like `url`, in the namespace of whoever is looking: {% viewer_url "character" uid %}."""
    links: Links = context["links"]
    return _reversed(f"{links.namespace}:{name}", links.key, *args)


# A page has a link or two for each person, and reversing them was a tenth of its cost.
@lru_cache(maxsize=4096)
def _reversed(name: str, *args: object) -> str:
    return reverse(name, args=args)
