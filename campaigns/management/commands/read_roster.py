import io
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from campaigns import limits
from campaigns.roster import Problem, Reading, read_file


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
                if recruit.warning:
                    self.stderr.write(f"{path.name} (“{recruit.name}”): {recruit.warning}")
                anybody = True
            for problem in reading.problems:
                self.stderr.write(str(problem))
        if not anybody:
            raise CommandError("Nobody was read.")


def _read(path: Path, stat_label: str | None) -> Reading:
    try:
        with path.open("rb") as file:
            # One byte past the limit is enough to have a huge file refused.
            data = file.read(limits.ROSTER_FILE + 1)
    except OSError as error:
        return Reading(problems=[Problem(str(path), "", f"Can't open it: {error.strerror}.")])
    return read_file(path.name, data, stat_label)
