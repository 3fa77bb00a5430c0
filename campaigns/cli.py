"""The `jumpsick` command and manage.py. With no command, they start the app."""

import os
import sys

from django.core.management import execute_from_command_line


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "campaigns.settings"
    program, *arguments = sys.argv
    if not arguments or (arguments[0].startswith("--") and arguments[0] != "--help"):
        arguments.insert(0, "serve")
    execute_from_command_line([program, *arguments])
