"""Fail unless everything that a laptop installs has a wheel, because referees have no compiler.

pip reads environment markers for the machine that it runs on, whatever --platform says. So we
follow the dependencies ourselves, and ask pip only for each one's wheel.
"""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from packaging.requirements import Requirement

PYTHONS = ["3.11", "3.12", "3.13", "3.14", "3.15"]
WINDOWS = {"os_name": "nt", "sys_platform": "win32", "platform_system": "Windows"}
MACOS = {"os_name": "posix", "sys_platform": "darwin", "platform_system": "Darwin"}
PLATFORMS = {
    "win_amd64": {**WINDOWS, "platform_machine": "AMD64"},
    "win_arm64": {**WINDOWS, "platform_machine": "ARM64"},
    "macosx_11_0_x86_64": {**MACOS, "platform_machine": "x86_64"},
    "macosx_11_0_arm64": {**MACOS, "platform_machine": "arm64"},
}

Wheel = dict[str, Any]  # An entry of pip's installation report.


class NoWheel(Exception):
    pass


def applicable(lines: list[str], markers: dict[str, str], extras: list[str]) -> set[str]:
    """The requirements that apply on one machine, without their markers."""
    wanted = set()
    for line in lines:
        requirement = Requirement(line)
        marker = requirement.marker
        requirement.marker = None
        for extra in ["", *extras]:
            if marker is None or marker.evaluate({**markers, "extra": extra}):
                wanted.add(str(requirement))
    return wanted


def find_wheels(wanted: set[str], python: str, platform: str) -> list[Wheel]:
    if not wanted:
        return []
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    pip += ["--dry-run", "--report=-", "--no-deps", "--ignore-installed", "--only-binary=:all:"]
    pip += ["--python-version", python, "--platform", platform, "--target=unused"]
    done = subprocess.run([*pip, *wanted], capture_output=True, encoding="utf-8")
    if done.returncode:
        raise NoWheel(done.stderr.strip().splitlines()[-1])
    return json.loads(done.stdout)["install"]


def check_platform(lines: list[str], python: str, platform: str, pure: dict[str, Wheel]) -> None:
    """`pure` remembers the wheels that suit every platform, which saves most of the time."""
    versions = {"python_version": python, "python_full_version": f"{python}.0"}
    markers = PLATFORMS[platform] | versions
    wanted = applicable(lines, markers, [])
    seen = set()
    while wanted:
        seen |= wanted
        found = find_wheels(wanted - pure.keys(), python, platform)
        for wheel in found:
            if wheel["download_info"]["url"].endswith("-none-any.whl"):
                name = wheel["metadata"]["name"]
                pure.update({line: wheel for line in wanted if Requirement(line).name == name})
        found += [pure[line] for line in wanted & pure.keys()]
        wanted = set()
        for wheel in found:
            needs = wheel["metadata"].get("requires_dist", [])
            wanted |= applicable(needs, markers, wheel.get("requested_extras", []))
        wanted -= seen


def check_python(lines: list[str], python: str) -> list[str]:
    failures = []
    pure: dict[str, Wheel] = {}
    for platform in PLATFORMS:
        try:
            check_platform(lines, python, platform, pure)
        except NoWheel as error:
            failures.append(f"Python {python} on {platform}: {error}")
    return failures


def main(requirements: Path) -> None:
    lines = requirements.read_text("utf-8").splitlines()
    lines = [line for line in lines if line and not line.startswith("#")]
    with ThreadPoolExecutor() as pool:
        jobs = [pool.submit(check_python, lines, python) for python in PYTHONS]
    failures = [failure for job in jobs for failure in job.result()]
    if failures:
        sys.exit("\n".join(failures))
    print(f"Every wheel is there, for {len(PYTHONS)} Pythons on {len(PLATFORMS)} platforms.")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
