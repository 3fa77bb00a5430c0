"""Help's links lead somewhere."""

import re
from urllib.parse import urldefrag, urljoin

import pytest

from campaigns.web.manual import MANUAL


def ids(page):
    return re.findall(r' id="([^"]+)"', page.text)


@pytest.mark.parametrize("name", MANUAL)
def test_every_link_finds_its_page_and_its_heading(db, client, name):
    here = f"/help/{name}/"
    page = client.get(here)
    assert len(ids(page)) == len(set(ids(page)))
    links = re.findall(r'<a href="((?:#|/help/)[^"]*)"', page.text)
    assert any("#" in link for link in links)
    for link in links:
        url, anchor = urldefrag(urljoin(here, link))
        target = client.get(url)
        assert target.status_code == 200, link
        assert not anchor or anchor in ids(target), link
