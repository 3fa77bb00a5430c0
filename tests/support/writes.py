"""Which module asked for each write to a campaign's tables."""

import inspect
import re
from contextlib import contextmanager

from django.db import connection

WRITE = re.compile(r'\s*(INSERT\b.*?\bINTO|UPDATE|DELETE\s+FROM)\s+"?campaigns_', re.IGNORECASE)


@contextmanager
def recorded_writers():
    """Yields a set, which gains the name of each module that writes."""
    writers = set()

    def record(execute, sql, params, many, context):
        if WRITE.match(sql):
            writers.add(_nearest_caller())
        return execute(sql, params, many, context)

    with connection.execute_wrapper(record):
        yield writers


def _nearest_caller():
    """The product's innermost module on the stack. Models only write on a caller's behalf."""
    frame = inspect.currentframe()
    while frame:
        module = frame.f_globals.get("__name__", "")
        if module.startswith("campaigns.") and not module.startswith("campaigns.models"):
            return module
        frame = frame.f_back
    return "outside the product"
