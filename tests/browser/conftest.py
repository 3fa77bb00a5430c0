import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support import games
from tests.support.chromium import LAPTOP, launch
from tests.support.servers import sql
from tests.support.shared_server import SharedServer

# Only a failing test waits this long, and a busy machine can be slow.
TIMEOUT = 30_000

expect.set_options(timeout=TIMEOUT)


# Not for the whole session: while Playwright's event loop runs, Django refuses to query.
@pytest.fixture(scope="package")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="package")
def browser(playwright):
    # Fewer processes have less to do.
    return launch(playwright, ["--in-process-gpu", "--enable-features=NetworkServiceInProcess2"])


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory, migrated_sqlite):
    with SharedServer(tmp_path_factory.mktemp("shared") / "data", migrated_sqlite) as made:
        yield made


@pytest.fixture
def server(shared_server):
    """A running server with no campaigns."""
    return shared_server.reset()


@pytest.fixture
def demo_server(server):
    return server.load(games.demo)


@pytest.fixture
def devices(browser, server):
    """Opens laptops and phones, and fails the test if a console is not clean.

    It asks for `server` so that the pages close before their server does.
    """
    contexts, complaints = [], []

    def device(url, viewport=LAPTOP, **options):
        context = browser.new_context(viewport=viewport, **options)
        context.set_default_timeout(TIMEOUT)
        context.on("weberror", lambda error: complaints.append(str(error.error)))
        context.on("console", lambda message: complaints.append(message.text))
        contexts.append(context)
        page = context.new_page()
        page.goto(url)
        return page

    device.complaints, device.tolerated = complaints, []
    yield device
    unexpected = [words for words in complaints if not any(ok in words for ok in device.tolerated)]
    for context in contexts:
        context.close()
    assert unexpected == []


@pytest.fixture
def laptop(devices, server):
    return devices(server.start().signin_link, base_url=server.url)


@pytest.fixture
def open_dashboard(devices, server):
    """Opens a campaign that has this party aboard and these rules, and has yet to jump."""

    def open_with(*party, **rules):
        page = devices(server.load(games.in_port, party, rules).signin_link, base_url=server.url)
        page.goto("/c/1/")
        return page

    return open_with


@pytest.fixture
def dashboard(open_dashboard):
    return open_dashboard(("Kiera", 7, ""), ("Oskar", 9, ""))


@pytest.fixture
def signed_in(devices):
    """Opens another of the referee's devices, on the first page of a running server."""

    def device(server, viewport=LAPTOP, **options):
        link = server.signin_link
        if sql(server.file, "SELECT last_login FROM auth_user") != [(None,)]:  # It has been used.
            link = server.run("signin").stdout.split()[-1]
        return devices(link, viewport, base_url=server.url, **options)

    return device
