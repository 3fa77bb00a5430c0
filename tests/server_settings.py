"""The product's settings with seeded dice, for the tests and the real servers that they start."""

import os

from jinja2 import FileSystemBytecodeCache

from campaigns.settings import *  # noqa: F403

DICE_SEED = int(os.environ.get("JUMPSICK_TEST_SEED", "0"))

# Hundreds of servers start in a run, and each would compile the same templates again.
if _folder := os.environ.get("JUMPSICK_TEST_SHARED_DIR"):
    TEMPLATES[0]["OPTIONS"]["bytecode_cache"] = FileSystemBytecodeCache(_folder)  # noqa: F405

TUNNEL_DNS_WAIT = 0.5  # A little more than the stand-in for cloudflared takes.
