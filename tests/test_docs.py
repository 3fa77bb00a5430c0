"""The manual says what the code does."""

import doctest
import re

from django.core.management import call_command

from campaigns import limits
from campaigns.access import throttle
from campaigns.campaign_file import schema
from campaigns.roster import reading
from tests.support.servers import ROOT

FORMATS = (ROOT / "docs" / "formats.md").read_text("utf-8")


def test_the_examples_of_the_rules_package_run():
    text = (ROOT / "docs" / "library.md").read_text("utf-8").replace("```", "\n")
    examples = doctest.DocTestParser().get_doctest(text, {}, "library", None, 0)
    failed, tried = doctest.DocTestRunner().run(examples)
    assert (failed, tried > 10) == (0, True)


def test_the_campaign_files_version_and_keys_are_described():
    assert f'`"{schema.FORMAT}"`, `{schema.VERSION}`' in FORMATS
    assert [key for key in schema.File.__struct_fields__ if f"`{key}`" not in FORMATS] == []


def test_every_limit_is_in_the_table():
    table = FORMATS[FORMATS.index("## Limits") : FORMATS.index("## The campaign file")]
    stated = [value for name, value in vars(limits).items() if name.isupper()]
    for value in {*stated, reading.MOST_LINES, throttle.MOST_WRONG_CODES} - {limits.MEGABYTE}:
        megabytes, rest = divmod(value, limits.MEGABYTE)
        written = f"{value:,}" if rest else f"{megabytes} MB"
        assert re.search(rf"(?<![\d,]){written}(?!,?\d)", table), value


def test_every_column_of_the_campaign_file_is_described():
    for table in schema.TABLES:
        [row] = re.findall(rf"^\| `{table}` \|.*", FORMATS, re.MULTILINE)
        assert [name for name in schema.columns(table) if f"`{name}`" not in row] == []


def test_links_between_pages_lead_somewhere():
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), (page.name, target)


def test_the_migrations_match_the_models(db):
    call_command("makemigrations", "--check", "--dry-run", verbosity=0)  # Exits if they differ.
