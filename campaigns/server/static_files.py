"""Styles and scripts are served compressed, under a hash of them all.

So they can be cached for good, and one script's import of another always finds the same release.
"""

import hashlib
import os
import re
import shutil
import tempfile
from contextlib import suppress
from importlib.resources import files
from pathlib import Path

HTMX = "django_htmx/htmx-2.min.js"
# Whole-line comments are stripped, because they are a tenth of a phone's first load.
COMMENTS = {
    "js": re.compile(rb"^ *//.*", re.MULTILINE),
    "css": re.compile(rb"^ */\*.*?\*/", re.MULTILINE | re.DOTALL),
}


def sources(assets: Path) -> dict[str, Path]:
    """Each file, by its name in a URL."""
    folder = assets / "static"
    ours = sorted(path for path in folder.rglob("*") if path.is_file())
    by_name = {path.relative_to(folder).as_posix(): path for path in ours}
    by_name[HTMX] = Path(str(files("django_htmx") / "static" / HTMX))
    return by_name


def fingerprint(assets: Path) -> str:
    digest = hashlib.sha256()
    for name, path in sources(assets).items():
        digest.update(name.encode() + path.read_bytes())
    return digest.hexdigest()[:10]


def collect(assets: Path, target: Path) -> None:
    """Fill a folder that is named by the fingerprint, and remove those of other releases."""
    if target.is_dir():
        return
    # Imported late, because the settings import this module for every command.
    from servestatic.compress import Compressor

    target.parent.mkdir(mode=0o700, exist_ok=True)
    for old in target.parent.glob("?" * len(target.name)):
        shutil.rmtree(old, ignore_errors=True)
    compressor = Compressor(use_brotli=False, use_zstd=False, quiet=True)
    with tempfile.TemporaryDirectory(prefix="draft-", dir=target.parent) as draft:
        whole = Path(draft, "whole")
        for name, source in sources(assets).items():
            copy = whole / name
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(_without_comments(name, source.read_bytes()))
            # Files that never change need no date, and dropping it saves two headers.
            os.utime(copy, (0, 0))
            compressor.compress(copy)
        for path in Path(draft).rglob("*"):  # As private as the rest of the data folder.
            path.chmod(0o700 if path.is_dir() else 0o600)
        with suppress(OSError):  # Another worker may have got there first.
            whole.rename(target)


def _without_comments(name: str, content: bytes) -> bytes:
    """Only our own folders have a pattern, so other people's files keep their notices."""
    pattern = COMMENTS.get(name.partition("/")[0])
    return pattern.sub(b"", content) if pattern else content
