"""Compiling the first pages' templates while the referee's browser is still opening."""

from contextlib import suppress

from django.conf import settings
from django.template.loader import get_template

from campaigns.server import traffic

# The templates of the campaign list and the dashboard. Other pages have few, and compile quickly.
FOLDERS = ("frames", "home", "parts", "dashboard", "board")


def compile_templates() -> None:
    templates = settings.ASSETS / "templates"
    with traffic.long_work(), suppress(traffic.Stopped):
        for folder in FOLDERS:
            for file in (templates / folder).glob("*.html"):
                traffic.give_way()
                get_template(f"{folder}/{file.name}")
