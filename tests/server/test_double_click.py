"""start.py with no arguments in a window of its own, for which a pseudo-terminal stands in."""

import os
import shutil
import signal
import subprocess
import sys
from contextlib import ExitStack

import pytest

from tests.support.servers import ROOT

pytestmark = pytest.mark.skipif(os.name == "nt", reason="Windows has no pseudo-terminals.")

PROMPT = "Press Enter to close."


@pytest.fixture
def folder(tmp_path):
    """What Windows extracts when start.py is opened inside the ZIP."""
    shutil.copy(ROOT / "start.py", tmp_path)
    return tmp_path


def install(folder, app):
    """The rest of the ZIP, already installed, with this source in place of the app."""
    (folder / "campaigns").mkdir()
    shutil.copy(ROOT / "campaigns/cli.py", folder / "campaigns")
    (folder / "campaigns/__init__.py").touch()
    (folder / "manage.py").write_text(app)
    (folder / "requirements.txt").touch()
    (folder / "requirements.lock").touch()
    python = folder / ".venv/bin/python"
    python.parent.mkdir(parents=True)
    python.write_text(f'#!/bin/sh\n[ "$1" = -I ] || exec "{sys.executable}" "$@"\n')
    python.chmod(0o700)
    (folder / ".venv/installed-requirements.txt").touch()


@pytest.fixture
def double_click(folder):
    with ExitStack() as stack:

        def open_window():
            keyboard, terminal = os.openpty()
            stack.callback(os.close, keyboard)
            stack.callback(os.close, terminal)
            window = subprocess.Popen(
                [sys.executable, folder / "start.py"],
                cwd="/",
                env={**os.environ, "DATABASE_URL": ""},
                stdin=terminal,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                text=True,
            )
            stack.enter_context(window)
            stack.callback(window.kill)
            return window, keyboard

        yield open_window


def read_failure(window, keyboard):
    """What the window shows. It must stay open until Enter."""
    shown = ""
    while PROMPT not in shown:
        letter = window.stdout.read(1)
        assert letter, shown
        shown += letter
    with pytest.raises(subprocess.TimeoutExpired):
        window.wait(0.2)
    os.write(keyboard, b"\n")
    assert window.wait(10) == 1
    return shown


def test_inside_the_zip_it_says_to_extract_it(double_click):
    assert "extract the whole" in read_failure(*double_click())


def test_the_apps_own_failure_stays_on_the_screen(folder, double_click):
    install(folder, "raise SystemExit('The database is damaged.')")
    assert "The database is damaged." in read_failure(*double_click())


def test_an_unforeseen_failure_stays_on_the_screen(folder, double_click):
    install(folder, "")
    (folder / "requirements.txt").unlink()
    assert "FileNotFoundError" in read_failure(*double_click())


def test_a_clean_end_closes_the_window(folder, double_click):
    install(folder, "print('Done')")
    window, _ = double_click()
    assert (window.wait(10), window.stdout.read()) == (0, "Done\n")


def test_terminating_start_py_lets_the_app_finish(folder, double_click):
    app = [
        "import os, signal, sys, time",
        "signal.signal(signal.SIGTERM, lambda *_: sys.exit(print('Backed up')))",
        "time.sleep(0.2)",  # Like the real app, it starts after start.py has begun to wait for it.
        "os.write(1, b'Ready\\n')",  # A handler that prints would fail inside another print.
        "for _ in range(400): time.sleep(0.05)",  # Python may not see a signal until a sleep ends.
    ]
    install(folder, "\n".join(app))
    window, _ = double_click()
    assert window.stdout.readline() == "Ready\n"
    window.send_signal(signal.SIGTERM)
    assert (window.wait(10), window.stdout.read()) == (0, "Backed up\n")


def test_a_script_is_never_asked_to_press_enter(folder):
    done = subprocess.run(
        [sys.executable, folder / "start.py"], input="", capture_output=True, text=True
    )
    assert (done.returncode, done.stdout) == (1, "")
    assert "extract the whole" in done.stderr
