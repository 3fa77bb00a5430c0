import io
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from campaigns import limits
from campaigns.roster import Heading, Problem, Reading, read_file
from campaigns.roster.details import DETAILS
from campaigns.roster.reading import Outcome, Source, excerpt


class Command(BaseCommand):
    help = "Print the name and stat of each character in roster files. Saves nothing."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
        parser.add_argument(
            "--stat",
            type=str.upper,
            metavar="LABEL",
            help="the stat to take when a file has several: END, C3, CON, HT or STA",
        )

    def handle(self, *args: Any, files: list[Path], stat: str | None, **options: Any) -> None:
        if isinstance(sys.stdout, io.TextIOWrapper):
            # A pipe on Windows defaults to a code page that lacks most of the world's names.
            sys.stdout.reconfigure(encoding="utf-8")
        anybody = False
        for path in files:
            reading = _read(path, stat)
            for recruit in reading.recruits:
                self.stdout.write(f"{recruit.name}\t{recruit.stat}")
                anybody = True
            source = Source(path.name, stat)
            report = [line for outcome in reading.outcomes for line in _account(outcome, source)]
            self.stderr.write("\n".join(report))
        if not anybody:
            raise CommandError("Nobody was read.")


def _account(outcome: Outcome, source: Source) -> Iterator[str]:
    """What was made of each line."""
    if not outcome.written:
        yield str(outcome)
    for index, (place, text) in enumerate(outcome.written):
        verdict = "Part of the person above." if index else _verdict(outcome).strip()
        yield f"{source.where(place)} (“{excerpt(text)}”): {verdict}"


def _verdict(outcome: Outcome) -> str:
    if isinstance(outcome, Heading):
        return f"A heading. {outcome.warning}"
    if isinstance(outcome, Problem):
        draft = outcome.draft
        if draft.get("name") and "stat" in draft:
            return f"In doubt, perhaps {excerpt(draft['name'])}, {draft['stat']}. {outcome.reason}"
        return f"Not read. {outcome.reason}"
    tags = [DETAILS[name].tag.format(value) for name, value in outcome.extras.items() if value]
    return f"A person: {', '.join([outcome.name, str(outcome.stat), *tags])}. {outcome.warning}"


def _read(path: Path, stat_label: str | None) -> Reading:
    try:
        with path.open("rb") as file:
            # One byte past the limit is enough to have a huge file refused.
            data = file.read(limits.ROSTER_FILE + 1)
    except OSError as error:
        return Reading([Problem(str(path), "", f"Can't open it: {error.strerror}.")])
    return read_file(path.name, data, stat_label)
