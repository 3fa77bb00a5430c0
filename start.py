#!/usr/bin/env python3
# /// script
# requires-python = ">=3.11,<3.15"
# dependencies = []
# ///
"""Run Jumpsick from a checkout, installing what it needs first. Standard library only.

The block above is for `uv run start.py`. It names the Pythons that Django supports.
"""

from __future__ import annotations  # So that an old Python gets as far as being told so.

import os
import signal
import subprocess
import sys
import traceback
from contextlib import suppress
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
LOCK = ROOT / "requirements.lock"  # The versions that the tests passed with.
if os.name == "nt":
    PYTHON = VENV / "Scripts/python.exe"
else:
    PYTHON = VENV / "bin/python"
DEVELOPER_COMMANDS = {"test": ["-m", "pytest"], "bench": ["-m", "tests.benchmarks"]}
USAGE = """\
python start.py            Start the app
python start.py COMMAND    Run one of the commands below
python start.py test       Run the tests, or every test with --all; more arguments go to pytest
python start.py bench      Run the benchmark
"""
INSTALL_FAILED = """\
Installing failed, for the reason that pip gives above.
- If it could not connect: the first run needs the internet. Connect, and try again.
- If it could not build a package: that package is not ready for this Python on this computer.
  Delete the .venv folder, and try again with the Python before this one, from python.org."""
NOT_UNPACKED = """\
start.py needs the rest of Jumpsick beside it. If it is still inside the ZIP, extract the whole
ZIP first, and open the start.py in the new folder."""


def environment_works() -> bool:
    """When Python is upgraded or removed, the environment loses its packages or its program."""
    if not any(VENV.glob("installed-*")):
        return False
    try:
        probe = subprocess.run([str(PYTHON), "-I", "-c", "import pip"], capture_output=True)
    except OSError:
        return False
    return probe.returncode == 0


def make_environment() -> None:
    if uv := os.environ.get("UV"):  # Set by `uv run`, whose Python may be unable to make one.
        command = [uv, "venv", "--quiet", "--seed", "--no-project", "--python", sys.executable]
        advice = "uv could not make a virtual environment. The first run needs the internet."
    else:
        command = [sys.executable, "-m", "venv"]
        advice = "Python could not make a virtual environment. On Debian, install python3-venv."
    if subprocess.call([*command, "--clear", str(VENV)]):
        sys.exit(advice)


def install(name: str) -> None:
    """Install a list of requirements, unless it is as it was last time."""
    wanted = (ROOT / name).read_bytes() + LOCK.read_bytes()
    receipt = VENV / f"installed-{name}"
    if receipt.exists() and receipt.read_bytes() == wanted:
        return
    print(f"Installing what Jumpsick needs ({name}). This takes a minute, once.", flush=True)
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "--prefer-binary", "-r", str(ROOT / name), "-c", str(LOCK)]):
        sys.exit(INSTALL_FAILED)
    receipt.write_bytes(wanted)


def requirements(*, developing: bool) -> list[str]:
    names = ["requirements.txt"]
    if developing:
        names.append("requirements-dev.txt")
        database = os.environ.get("JUMPSICK_TEST_DATABASE_URL")
    else:
        database = os.environ.get("DATABASE_URL")
    if database and not database.startswith("sqlite"):
        names.append("requirements-postgres.txt")
    return names


def main(arguments: list[str], *, outlive: bool = False) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Jumpsick needs Python 3.11 or later, from python.org.")
    if not (ROOT / "campaigns").is_dir():  # Windows runs a file in a ZIP by extracting it alone.
        sys.exit(NOT_UNPACKED)
    from campaigns import cli

    if cli.wants_help(arguments):
        print(USAGE)
        print(cli.HELP)
        return
    developing = bool(arguments) and arguments[0] in DEVELOPER_COMMANDS
    if not environment_works():
        make_environment()
    for name in requirements(developing=developing):
        install(name)
    if developing:
        os.chdir(ROOT)
        command = [str(PYTHON), *DEVELOPER_COMMANDS[arguments[0]], *arguments[1:]]
    else:
        command = [str(PYTHON), str(ROOT / "manage.py"), *arguments]
    if outlive or os.name == "nt":  # Windows cannot replace a process.
        sys.exit(run_and_wait(command))
    os.execv(PYTHON, command)


def run_and_wait(command: list[str]) -> int:
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C reaches the child too.
    with subprocess.Popen(command) as child:
        signal.signal(signal.SIGTERM, lambda *_: child.terminate())
        return child.wait()


def main_in_a_window() -> None:
    """A double click's window closes when we end, so after a failure we wait for it to be read."""
    try:
        main([], outlive=True)
    except SystemExit as ending:
        if not ending.code:
            return
        if isinstance(ending.code, str):
            print(ending.code, file=sys.stderr)
    except Exception:
        traceback.print_exc()
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    with suppress(EOFError, KeyboardInterrupt):
        input("Jumpsick is not running. Press Enter to close.")
    sys.exit(1)


if __name__ == "__main__":
    # A double click gives no arguments, and a script or a service has nobody to press Enter.
    if len(sys.argv) == 1 and sys.stdin and sys.stdin.isatty():
        main_in_a_window()
    else:
        main(sys.argv[1:])
