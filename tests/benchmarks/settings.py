"""The product's settings, with the benchmark's routes."""

from campaigns.settings import *  # noqa: F403

ROOT_URLCONF = "tests.benchmarks.urls"
