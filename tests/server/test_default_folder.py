"""The data folder on Windows, with a simulated profile."""

import shutil
import sys
from pathlib import Path

import platformdirs
import pytest

from campaigns.storage import default_folder
from tests.support.servers import ROOT, Server, sql

PLAIN = "AppData/Local/jumpsick"
STORE = (
    "AppData/Local/Packages/PythonSoftwareFoundation.Python.{}_qbz5n2kfra8p0"
    "/LocalCache/Local/jumpsick"
)
AS_IF_ON_WINDOWS = f"""
import sys
from pathlib import Path

import platformdirs

sys.path.insert(0, {str(ROOT)!r})
from campaigns import cli
from campaigns.storage import default_folder

platformdirs.user_data_path = lambda *_, **__: Path.home() / {PLAIN!r}
find = default_folder.find
default_folder.find = lambda platform: find("win32")
cli.main()
"""


@pytest.fixture
def profile(tmp_path, monkeypatch):
    home = tmp_path / "Varga [referee]"
    home.mkdir()
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("USERPROFILE", str(home))
    monkeypatch.setattr(platformdirs, "user_data_path", lambda *_, **__: home / PLAIN)
    return home


def used_folder(folder, name, played="2024-03-01 20:00:00"):
    (folder / "backups").mkdir(parents=True)
    (folder / "secret-key").write_text(f"The key of {name}")
    file = folder / "jumpsick.sqlite3"
    sql(file, "CREATE TABLE campaigns_campaign (name, played_at, in_bin, head)")
    sql(file, f"INSERT INTO campaigns_campaign VALUES ('{name}', '{played}', 0, 1)")
    shutil.copy(file, folder / "backups" / "current.sqlite3")
    return folder


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder): path.read_bytes() for path in files}


def campaign_in(folder):
    return sql(folder / "jumpsick.sqlite3", "SELECT name FROM campaigns_campaign")[0][0]


def test_other_systems_keep_their_usual_folder(profile):
    used_folder(profile / PLAIN, "The Long Haul")
    assert default_folder.find("linux") == profile / PLAIN
    assert not (profile / "Jumpsick").exists()


def test_a_new_install_uses_the_profile_and_says_nothing(profile, capsys):
    assert default_folder.find("win32") == profile / "Jumpsick"
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize("place", [PLAIN, STORE.format("3.12")])
def test_old_data_is_copied_whole_and_left_as_it_was(profile, place, capsys):
    original = used_folder(profile / place, "The Long Haul")
    before = contents(original)
    assert contents(default_folder.find("win32")) == before
    assert contents(original) == before
    assert f"Copied your data from {original}" in capsys.readouterr().err


def test_old_data_is_copied_only_at_the_first_start(profile):
    used_folder(profile / PLAIN, "The Long Haul")
    folder = default_folder.find("win32")
    (folder / "jumpsick.sqlite3").unlink()
    shutil.rmtree(folder / "backups")
    assert list(contents(default_folder.find("win32"))) == [Path("secret-key")]


def test_of_several_copies_the_last_played_is_used_and_all_are_kept(profile):
    used_folder(profile / PLAIN, "Oldest", "2023-01-01 20:00:00")
    used_folder(profile / STORE.format("3.11"), "Latest", "2024-03-01 20:00:00")
    used_folder(profile / STORE.format("3.13"), "Older", "2023-06-01 20:00:00")
    folder = default_folder.find("win32")
    found = [folder, folder / "other-copy-1", folder / "other-copy-2"]
    assert list(map(campaign_in, found)) == ["Latest", "Older", "Oldest"]
    assert (folder / "secret-key").read_text() == "The key of Latest"
    assert contents(folder / "other-copy-2") == contents(profile / PLAIN)


@pytest.mark.parametrize(
    ("file", "wrong_date"),
    [("backups/current.sqlite3", "2024-12-01"), ("jumpsick.sqlite3", "2999-01-01")],
)
def test_an_evening_under_a_wrong_date_does_not_make_a_copy_the_latest(profile, file, wrong_date):
    older = used_folder(profile / PLAIN, "Older", "2023-01-01 20:00:00")
    sql(older / file, f"UPDATE campaigns_campaign SET played_at = '{wrong_date} 20:00:00'")
    used_folder(profile / STORE.format("3.12"), "Latest")
    assert campaign_in(default_folder.find("win32")) == "Latest"


def test_a_damaged_database_with_the_latest_backup_is_not_passed_over(profile):
    used_folder(profile / PLAIN, "Older", "2023-01-01 20:00:00")
    damaged = used_folder(profile / STORE.format("3.12"), "Latest")
    (damaged / "jumpsick.sqlite3").write_bytes(b"spilt coffee" * 999)
    assert contents(default_folder.find("win32")).items() > contents(damaged).items()


@pytest.mark.skipif(sys.platform == "win32", reason="A symbolic link needs a privilege there.")
def test_a_redirected_folder_is_copied_once(profile):
    original = used_folder(profile / STORE.format("3.12"), "The Long Haul")
    (profile / PLAIN).symlink_to(original)
    assert contents(default_folder.find("win32")) == contents(original)


def test_a_faulty_copy_is_never_used_and_the_next_start_tries_again(profile, monkeypatch):
    used_folder(profile / PLAIN, "The Long Haul")
    with monkeypatch.context() as patch:
        patch.setattr(shutil, "copy2", lambda old, new: new.write_bytes(old.read_bytes()[::-1]))
        with pytest.raises(SystemExit, match=r"could not copy your data .* differs"):
            default_folder.find("win32")
    assert list((profile / "Jumpsick").iterdir()) == []
    assert campaign_in(default_folder.find("win32")) == "The Long Haul"


def test_a_clone_of_the_program_is_not_taken_for_the_data_folder(profile):
    (profile / "Jumpsick").mkdir()
    shutil.copy(ROOT / "start.py", profile / "Jumpsick")
    with pytest.raises(SystemExit, match="the program itself is there"):
        default_folder.find("win32")


@pytest.mark.server
def test_play_that_was_cut_off_under_a_store_python_carries_on(profile, tmp_path, migrated_sqlite):
    original = profile / STORE.format("3.12")
    original.parent.mkdir(parents=True)
    with Server(original, postgres=False, copy_of=migrated_sqlite) as old:
        old.start().referee().begin().post("jump/", step="arrive")
    before = contents(original)
    assert before[Path("jumpsick.sqlite3-wal")]
    program = [sys.executable, "-c", AS_IF_ON_WINDOWS]
    with Server(tmp_path / "chosen", program, postgres=False) as chosen:
        chosen.run("restore")
    assert not (profile / "Jumpsick").exists()
    with Server(tmp_path / "unset", program, postgres=False, JUMPSICK_DATA_DIR="") as new:
        assert "after jump 1 <" in new.start().referee().client.get("/c/1/").text
        assert f"Data folder: {(profile / 'Jumpsick').resolve()}" in new.said
    assert contents(original) == before
