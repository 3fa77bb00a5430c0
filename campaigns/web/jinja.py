"""What every template can use, besides its context."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from crispy_forms.templatetags.crispy_forms_filters import as_crispy_field
from django.template import defaultfilters
from django.templatetags.static import static
from jinja2 import ChainableUndefined, Environment
from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream

from campaigns.server import tunnel
from campaigns.web import links

DJANGO_FILTERS = {
    "capfirst": defaultfilters.capfirst,
    "floatformat": defaultfilters.floatformat,
    "linebreaksbr": defaultfilters.linebreaksbr,
    "pluralize": defaultfilters.pluralize,
    "timesince": defaultfilters.timesince_filter,
    "truncatechars": defaultfilters.truncatechars,
    "yesno": defaultfilters.yesno,
}


class OneLine(Extension):
    """Sends a template's line ends and indentation as single spaces, as a browser shows them."""

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        for token in stream:
            if token.type == "data":
                token = token._replace(value=re.sub(r"\s*\n\s*", " ", token.value))
            yield token


def environment(**options: Any) -> Environment:
    # As in Django's own templates, `ship.last.origin` is blank if the ship has no last jump.
    options["undefined"] = ChainableUndefined
    jinja = Environment(keep_trailing_newline=True, extensions=[OneLine], **options)
    jinja.globals.update(url=links.url, querystring=links.querystring, static=cache(static))
    jinja.globals.update(is_remote=tunnel.of_request.get)
    jinja.filters.update(DJANGO_FILTERS, as_crispy_field=as_crispy_field)
    return jinja
