"""The `jumpsick` command and manage.py. With no command, they start the app."""

import os
import sys

HELP = """\
Jump sickness and Void sickness for a whole crew. The commands are:

  serve             Start Jumpsick. This is the default. With --dev, it reloads as you edit
  signin            Print a new sign-in link
  demo              Load three example campaigns
  backup            Back up every campaign now
  restore           List the backups, or put one in place
  restore_campaign  Restore a campaign file of any size
  read_roster       Show how roster files would be read

On a hosted server:

  referee           Make an account, or reset its password
  migrate           Make or upgrade the tables in PostgreSQL
  check             With --deploy, check the settings

Put --help after a command to see its options."""


def wants_help(arguments: list[str]) -> bool:
    return arguments in (["--help"], ["-h"], ["help"])


def main() -> None:
    # Imported late, so that start.py can show the help before anything is installed.
    from django.core.management import execute_from_command_line

    os.environ["DJANGO_SETTINGS_MODULE"] = "campaigns.settings"
    program, *arguments = sys.argv
    if wants_help(arguments):
        print(HELP)
        return
    if not arguments or arguments[0].startswith("-"):
        arguments.insert(0, "serve")
    execute_from_command_line([program, *arguments])
