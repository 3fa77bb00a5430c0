"""The pages of docs/ that Help shows, as HTML."""

import re
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from django.conf import settings
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.text import slugify

MANUAL = {
    "guide": "How to play",
    "rules": "The rules",
    "rosters": "Rosters",
    "formats": "Files and limits",
    "hosting": "Hosting",
    "troubleshooting": "Troubleshooting",
}


class ManualHeading(NamedTuple):
    anchor: str
    text: str


class ManualPage(NamedTuple):
    html: SafeString
    contents: list[ManualHeading]


@cache
def render_manual(page: str) -> ManualPage:
    from markdown_it import MarkdownIt  # Only Help needs it, so the server starts without it.

    text = (settings.ASSETS / "docs" / f"{page}.md").read_text(encoding="utf-8")
    # Links between the Markdown files become links between the help pages.
    linked = re.sub(r"(?<=\]\()(\w+)\.md", lambda match: reverse("manual", args=[match[1]]), text)
    markdown = MarkdownIt("js-default")
    tokens = markdown.parse(linked)
    contents = []
    for opening, inside in pairwise(tokens):
        if opening.type != "heading_open":
            continue
        words = "".join(part.content for part in inside.children or [])
        heading = ManualHeading(slugify(words), words)
        opening.attrSet("id", heading.anchor)
        if opening.tag == "h2":
            contents.append(heading)
    html = markdown.renderer.render(tokens, markdown.options, {})
    return ManualPage(SafeString(html), contents)
