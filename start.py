#!/usr/bin/env python3
"""Run Jumpsick from a checkout, installing what it needs first. Standard library only.

python start.py            start the app
python start.py test       run the tests; more arguments go to pytest
python start.py bench      run the benchmark
python start.py COMMAND    any manage.py command, such as demo or signin
"""

import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
DEVELOPERS = {"test": ["-m", "pytest"], "bench": ["-m", "tests.benchmarks"]}


def install(name: str) -> None:
    """Install a list of requirements, unless it is as it was last time."""
    wanted = b"".join((ROOT / each).read_bytes() for each in sorted({"requirements.txt", name}))
    receipt = VENV / f"installed-{name}"
    if PYTHON.exists() and receipt.exists() and receipt.read_bytes() == wanted:
        return
    print("Installing what Jumpsick needs. This takes a minute, once.", flush=True)
    if not (PYTHON.exists() and any(VENV.glob("installed-*"))):
        make = [sys.executable, "-m", "venv", "--clear", str(VENV)]
        if subprocess.call(make):
            sys.exit(
                "Python could not make a virtual environment. On Debian, install python3-venv."
            )
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "-r", str(ROOT / name)]):
        sys.exit("Installing failed. The first run needs the internet: connect, and try again.")
    (VENV / "installed-requirements.txt").write_bytes((ROOT / "requirements.txt").read_bytes())
    receipt.write_bytes(wanted)


def main(arguments: list[str]) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Jumpsick needs Python 3.11 or later, from python.org.")
    if arguments and arguments[0] in DEVELOPERS:
        install("requirements-dev.txt")
        os.chdir(ROOT)
        command = [str(PYTHON), *DEVELOPERS[arguments[0]], *arguments[1:]]
    else:
        install("requirements.txt")
        command = [str(PYTHON), str(ROOT / "manage.py"), *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Windows cannot replace a process. Ctrl-C reaches the child too, so just wait for it.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


if __name__ == "__main__":
    main(sys.argv[1:])
