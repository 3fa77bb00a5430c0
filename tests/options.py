"""A pytest plugin: which tests a run takes, in what order, and with which seeds."""

import os
import secrets

import pytest

NOT_QUICK = {"browser", "server", "slow", "extended"}
# A test with one of these is extended, unless it is also marked `core`.
COSTLY = {"browser", "server", "postgres", "another_seed"}


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="run the extended tests too")
    parser.addoption("--seed", help="a number, or `fresh`, for the dice and the generated games")


@pytest.hookimpl(tryfirst=True)  # Before Django's settings are read.
def pytest_load_initial_conftests(early_config):
    seed = early_config.known_args_namespace.seed
    if seed == "fresh":
        # A worker keeps the one that was drawn for the run.
        os.environ.setdefault("JUMPSICK_TEST_SEED", str(secrets.randbelow(10**9)))
    elif seed:
        os.environ["JUMPSICK_TEST_SEED"] = seed


def pytest_terminal_summary(terminalreporter):
    if seed := os.environ.get("JUMPSICK_TEST_SEED"):
        terminalreporter.write_line(f"To repeat this run, give --seed {seed}")


def marks_of(item):
    return {mark.name for mark in item.iter_markers()}


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        marks = marks_of(item)
        if marks & COSTLY and "core" not in marks:
            item.add_marker("extended")
        elif marks.isdisjoint(NOT_QUICK):
            item.add_marker("quick")
    if not config.option.all:
        config.hook.pytest_deselected(items=[one for one in items if "extended" in marks_of(one)])
        items[:] = [item for item in items if "extended" not in marks_of(item)]
    yield
    # The longest first, so that no worker is left alone with one at the end.
    items.sort(key=lambda item: ("browser" not in marks_of(item), "quick" in marks_of(item)))


@pytest.hookimpl(tryfirst=True)
def pytest_xdist_auto_num_workers():
    """One more than there are cores, because a worker often waits for a browser or a server."""
    return (os.cpu_count() or 1) + 1
