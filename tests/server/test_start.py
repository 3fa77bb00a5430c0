"""start.py, the help, and what an install needs."""

import os
import re
import runpy
import shutil
import subprocess
import sys
from importlib import metadata

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import start
from campaigns import cli
from tests.support.servers import MANAGE, ROOT


@pytest.mark.parametrize("program", [MANAGE, [sys.executable, "-S", ROOT / "start.py"]])
@pytest.mark.parametrize("word", ["--help", "-h", "help"])
def test_help_lists_our_commands_and_not_djangos(program, word):
    said = subprocess.check_output([*program, word], text=True)
    ours = {path.stem for path in (ROOT / "campaigns/management/commands").glob("[a-z]*.py")}
    ours.remove("runserver")  # It only points to `serve --dev`.
    assert set(re.findall(r"^  (\w+)", said, re.MULTILINE)) == ours | {"migrate", "check"}
    assert cli.HELP in said


@pytest.fixture
def venv(tmp_path, monkeypatch):
    folder = tmp_path / ".venv"
    monkeypatch.setattr(start, "PYTHON", folder / start.PYTHON.relative_to(start.VENV))
    monkeypatch.setattr(start, "VENV", folder)
    return folder


@pytest.mark.skipif(os.name == "nt", reason="Windows has no version in the folder's name.")
@pytest.mark.slow
def test_an_environment_that_lost_its_python_is_rebuilt(venv, monkeypatch):
    receipt = venv / "installed-requirements.txt"
    start.make_environment()
    shutil.copy(ROOT / "requirements.txt", receipt)
    assert start.environment_works()
    [packages] = (venv / "lib").iterdir()
    packages.rename(venv / "lib" / "python3.9")  # As a newer Python finds it.
    assert not start.environment_works()
    start.PYTHON.unlink()
    assert not start.environment_works()

    installed = []
    monkeypatch.setenv("DATABASE_URL", "")
    monkeypatch.setattr(start, "install", installed.append)
    monkeypatch.setattr(os, "execv", lambda *_: sys.exit())
    with pytest.raises(SystemExit):
        start.main([])
    assert installed == ["requirements.txt"]
    assert not receipt.exists()
    assert (packages / "site-packages" / "pip").is_dir()


def test_a_failed_install_names_both_causes_and_is_tried_again(venv, monkeypatch):
    venv.mkdir()
    monkeypatch.setattr(subprocess, "call", lambda command: 1)
    with pytest.raises(SystemExit, match=r"(?s)could not connect.*could not build"):
        start.install("requirements.txt")
    assert list(venv.iterdir()) == []


@pytest.mark.parametrize(
    ("url", "needed"), [("", False), ("sqlite:///db", False), ("postgres://localhost/db", True)]
)
def test_the_postgresql_driver_is_installed_only_for_postgresql(monkeypatch, url, needed):
    monkeypatch.setenv("DATABASE_URL", url)
    assert ("requirements-postgres.txt" in start.requirements(developing=False)) == needed


def test_a_missing_postgresql_driver_gets_a_plain_message(monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    monkeypatch.setenv("DATABASE_URL", "postgres://127.0.0.1/jumpsick")
    with pytest.raises(SystemExit, match=re.escape("pip install '.[postgres]'")):
        runpy.run_path(ROOT / "campaigns" / "settings.py")


def test_the_tests_run_on_the_locked_version_of_every_requirement():
    locked = [Requirement(line) for line in start.LOCK.read_text().splitlines()]
    for each in locked:
        if not each.marker or each.marker.evaluate():
            assert metadata.version(each.name) in each.specifier, each.name
    for line in (ROOT / "requirements.txt").read_text().splitlines():
        wanted = Requirement(line)
        assert canonicalize_name(wanted.name) in {each.name for each in locked}
        assert metadata.version(wanted.name) in wanted.specifier
