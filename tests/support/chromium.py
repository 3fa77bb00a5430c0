"""Starting Chromium, for the browser tests and the benchmark."""

import os
import shutil

import pytest
from playwright.sync_api import Error

LAPTOP, PHONE = {"width": 1366, "height": 768}, {"width": 360, "height": 740}
PROGRAMS = ["chromium-headless-shell", "chromium", "chromium-browser"]
QUIET = [
    "--disable-gpu",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
]
NO_BROWSER = "Browser tests need Chromium, Chrome or Edge: install one, such as google.com/chrome."


def launch(playwright, more=()):
    on_path = filter(None, map(shutil.which, PROGRAMS))
    ways = [
        *({"executable_path": path} for path in on_path),
        {"channel": "chrome"},
        {"channel": "msedge"},
    ]
    for way in ways:
        try:
            return playwright.chromium.launch(args=[*QUIET, *more], **way)
        except Error:
            continue
    return (pytest.fail if os.environ.get("CI") else pytest.skip)(NO_BROWSER)
