import gc
import os
import signal
from pathlib import Path

import pytest
from django.contrib.auth.models import User
from django.core.cache import cache
from django.template.backends import jinja2
from django.test import Client
from django.test.signals import template_rendered
from filelock import FileLock
from hypothesis import HealthCheck, Phase, settings

from tests.support import seeds
from tests.support.servers import Server
from tests.support.tables import Table

settings.register_profile(
    "seeded",
    derandomize=not seeds.FIRST,
    phases=[Phase.explicit, Phase.generate],  # Shrinking a whole game takes minutes.
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)  # Before Hypothesis reads its option.
def pytest_configure(config):
    if seeds.FIRST:
        config.option.hypothesis_seed = seeds.FIRST
    # Under `nohup … &` these are ignored, and a server would inherit that. A handler it does not.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) == signal.SIG_IGN:
        signal.signal(signal.SIGHUP, lambda *_: None)


def pytest_collection_finish():
    """What has been imported lasts for the whole run, so the garbage collector can pass it by."""
    gc.freeze()
    gc.set_threshold(20_000)  # Django makes many short-lived objects.


def pytest_runtest_setup(item):
    if item.get_closest_marker("postgres") and not os.environ.get("JUMPSICK_TEST_DATABASE_URL"):
        pytest.skip("Set JUMPSICK_TEST_DATABASE_URL to a PostgreSQL server to run this.")


@pytest.fixture(scope="session", autouse=True)
def _responses_have_their_context():
    """Django's test client fills `response.context` only for its own template language."""
    render = jinja2.Template.render

    def render_and_tell(template, context=None, request=None):
        template_rendered.send(sender=template, template=template, context=context)
        return render(template, context, request)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(jinja2.Template, "render", render_and_tell)
        yield


@pytest.fixture
def owner(db):
    cache.clear()
    return User.objects.create_user("referee")


@pytest.fixture
def referee(owner):
    """A signed-in browser; `client` is a stranger's."""
    browser = Client()
    browser.force_login(owner)
    return browser


@pytest.fixture
def table(owner):
    """Mongoose Traveller with both sicknesses: Kiera, END 7, and Oskar, END 9."""
    return Table.start(owner).with_crew(Kiera=7, Oskar=9)


@pytest.fixture(scope="session")
def migrated_sqlite():
    """A database to copy, which is much quicker than migrating another. Workers share it."""
    folder = Path(os.environ["JUMPSICK_TEST_SHARED_DIR"], "migrated")
    made = Server(folder, postgres=False)
    with FileLock(folder.with_suffix(".lock")):
        if not made.file.exists():
            made.run("migrate")
    return made


@pytest.fixture(scope="session")
def migrated(request, tmp_path_factory):
    """The same, of the kind that the tests run on."""
    if os.environ.get("JUMPSICK_TEST_DATABASE_URL"):
        with Server(tmp_path_factory.mktemp("migrated") / "data") as made:
            yield made
    else:
        yield request.getfixturevalue("migrated_sqlite")


@pytest.fixture
def sqlite_server(tmp_path, migrated_sqlite):
    """As `server`, but on SQLite whatever the tests run on."""
    with Server(tmp_path / "data", postgres=False, copy_of=migrated_sqlite) as made:
        yield made


@pytest.fixture
def server(tmp_path, migrated):
    """A real server with empty tables, not yet started."""
    with Server(tmp_path / "data", copy_of=migrated) as made:
        yield made


@pytest.fixture
def new_install(tmp_path):
    """A real server with no data folder yet."""
    with Server(tmp_path / "data") as made:
        yield made
