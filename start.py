#!/usr/bin/env python3
"""Run Jumpsick from a checkout, installing what it needs first. Standard library only."""

import os
import signal
import subprocess
import sys
from pathlib import Path

from campaigns import cli

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
if os.name == "nt":
    PYTHON = VENV / "Scripts/python.exe"
else:
    PYTHON = VENV / "bin/python"
DEVELOPER_COMMANDS = {"test": ["-m", "pytest"], "bench": ["-m", "tests.benchmarks"]}
USAGE = """\
python start.py            Start the app
python start.py COMMAND    Run one of the commands below
python start.py test       Run the tests; more arguments go to pytest
python start.py bench      Run the benchmark
"""
INSTALL_FAILED = """\
Installing failed, for the reason that pip gives above.
- If it could not connect: the first run needs the internet. Connect, and try again.
- If it could not build a package: that package is not ready for this Python on this computer.
  Delete the .venv folder, and try again with the Python before this one, from python.org."""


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
    if subprocess.call([sys.executable, "-m", "venv", "--clear", str(VENV)]):
        sys.exit("Python could not make a virtual environment. On Debian, install python3-venv.")


def install(name: str) -> None:
    """Install a list of requirements, unless it is as it was last time."""
    wanted = (ROOT / name).read_bytes()
    receipt = VENV / f"installed-{name}"
    if receipt.exists() and receipt.read_bytes() == wanted:
        return
    print(f"Installing what Jumpsick needs ({name}). This takes a minute, once.", flush=True)
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "--prefer-binary", "-r", str(ROOT / name)]):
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


def main(arguments: list[str]) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Jumpsick needs Python 3.11 or later, from python.org.")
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
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Windows cannot replace a process. Ctrl-C reaches the child too, so just wait for it.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


if __name__ == "__main__":
    main(sys.argv[1:])
