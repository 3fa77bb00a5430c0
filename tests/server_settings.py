"""The product's settings with seeded dice, for a real server that a test starts."""

import os

from campaigns.settings import *  # noqa: F403

DICE_SEED = int(os.environ.get("JUMPSICK_TEST_SEED", "0"))
