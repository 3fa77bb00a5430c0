"""The seeds of a run. They are the same every time, unless `--seed` gives another."""

import os

import pytest

# In the environment, so that workers and real servers get it too.
VARIABLE = "JUMPSICK_TEST_SEED"
FIRST = int(os.environ.get(VARIABLE, "0"))


def seeds(count, *, few=1):
    """Run a test with `count` seeds. Only the first `few` are in the short run."""
    return pytest.mark.parametrize(
        "seed",
        [
            pytest.param(FIRST + n, marks=[] if n < few else [pytest.mark.another_seed])
            for n in range(count)
        ],
    )
