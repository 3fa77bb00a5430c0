"""Styles and scripts: compressed, cached for good, and never of another release."""

import re
import shutil

import pytest

from campaigns.server import static_files
from tests.benchmarks.live import first_load
from tests.support.servers import ROOT, events, next_event


def test_any_change_moves_every_file_and_the_old_ones_go(tmp_path):
    shutil.copytree(ROOT / "static", tmp_path / "static")
    served = tmp_path / "served"
    old = static_files.fingerprint(tmp_path)
    static_files.collect(tmp_path, served / old)
    (tmp_path / "static/js/shared/page.js").write_text('  // Why.\ngo("https://here");')
    new = static_files.fingerprint(tmp_path)
    static_files.collect(tmp_path, served / new)
    assert new != old
    assert [folder.name for folder in served.iterdir()] == [new]
    assert (served / new / "js/shared/page.js").read_text() == '\ngo("https://here");'


def test_a_phones_page_names_every_script_that_it_imports(table, client):
    named = set(re.findall(r"/js/(\w+/\w+\.js)", client.get(table.link).text))
    sources = "".join((ROOT / "static/js" / name).read_text("utf-8") for name in named)
    assert named == {"players/phone.js", *re.findall(r'from "\.\./(.+)"', sources)}
    assert 'from "./' not in sources


@pytest.mark.server
def test_a_phones_first_load_is_small_and_its_stream_is_not_compressed(server):
    link = server.start().referee().begin().link()
    assert first_load(server, link) < 20_000
    client = server.client()
    page = client.get(link)
    assert page.headers["Content-Encoding"] == "gzip"
    # A browser makes six connections, so a seventh file would wait a round trip.
    assert len(re.findall(r'"/static/[^"]+\.(?:css|js)"', page.text)) <= 6
    script = re.search(r'"(/static/\w{10}/)js/players/phone.js"', page.text)
    assert "immutable" in client.get(script[0].strip('"')).headers["Cache-Control"]
    with client.stream("POST", link + "stream/") as response:
        assert "Content-Encoding" not in response.headers
        assert next_event(events(response), "ping") == script[1]
