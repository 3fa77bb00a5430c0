"""Settings come from four environment variables; docs/hosting.md lists them."""

import hmac
import os
import sys
from datetime import timedelta
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ

from campaigns import limits
from campaigns.server import addresses, static_files
from campaigns.storage import data_folder, default_folder

env = environ.Env()

# A wheel carries templates/, static/ and docs/ inside the package; a checkout has them beside it.
PACKAGE = Path(__file__).resolve().parent
if (PACKAGE / "templates").is_dir():
    ASSETS = PACKAGE
else:
    ASSETS = PACKAGE.parent

_folder = env.str("JUMPSICK_DATA_DIR", "") or default_folder.find(sys.platform)
DATA_DIR = Path(_folder).expanduser().resolve()
SECRET_KEY = data_folder.prepare(DATA_DIR)
PUBLIC_URL: str = env.str("JUMPSICK_PUBLIC_URL", "").rstrip("/")
CLOUDFLARED: str = env.str("JUMPSICK_CLOUDFLARED", "") or "cloudflared"
TUNNEL_DNS_WAIT = 20.0  # Seconds from a tunnel's connecting until its name is in DNS.

DEBUG = False  # Only `serve --dev` turns it on, in asgi.py.
DICE_SEED: int | None = None  # Only the tests' settings give one.
ROOT_URLCONF = "campaigns.urls"
_fingerprint = static_files.fingerprint(ASSETS)
STATIC_URL = f"/static/{_fingerprint}/"
STATIC_ROOT = DATA_DIR / "static" / _fingerprint
USE_I18N = False
TIME_ZONE = "UTC"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

INSTALLED_APPS = [
    "campaigns",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "axes",
    "crispy_forms",
    "crispy_bootstrap5",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "csp.middleware.CSPMiddleware",
    "campaigns.web.middleware.RenewingSessionMiddleware",
    "campaigns.web.middleware.HostCheck",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "campaigns.web.middleware.redirect_post_only_urls",
]
TEMPLATES: list[dict[str, Any]] = [
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [ASSETS / "templates"],
        "OPTIONS": {"environment": "campaigns.web.jinja.environment"},
    },
    # Only for crispy-forms, which brings its own templates.
    {"BACKEND": "django.template.backends.django.DjangoTemplates", "APP_DIRS": True},
]
FORM_RENDERER = "django.forms.renderers.Jinja2"
CRISPY_ALLOWED_TEMPLATE_PACKS = "bootstrap5"
CRISPY_TEMPLATE_PACK = "bootstrap5"

LOCK_WAIT = 10  # Seconds that a write waits for a busy database before it is refused.
WAL_SIZE_LIMIT = 40 * limits.MEGABYTE  # Beyond this, SQLite's write-ahead log gets a checkpoint.

_SQLITE_PRAGMAS = (
    "PRAGMA journal_mode=WAL",
    "PRAGMA synchronous=FULL",
    # SQLite's own checkpoint can overlap a write. storage/checkpoints.py makes one that cannot.
    "PRAGMA wal_autocheckpoint=0",
    f"PRAGMA journal_size_limit={WAL_SIZE_LIMIT}",
    "PRAGMA cache_size=-6000",  # In kB: room for the pages that a crowd's jump changes.
)

_database: dict[str, Any]
if env.str("DATABASE_URL", ""):
    _database = env.db("DATABASE_URL")
else:
    _database = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": str(DATA_DIR / data_folder.DATABASE),
    }
if _database["ENGINE"].endswith("sqlite3"):
    _database["OPTIONS"] = {
        "init_command": ";".join(_SQLITE_PRAGMAS),
        "transaction_mode": "IMMEDIATE",
        "timeout": LOCK_WAIT,
    }
elif find_spec("psycopg") and find_spec("psycopg_pool"):
    _database["CONN_HEALTH_CHECKS"] = True
    _options = _database.setdefault("OPTIONS", {})
    _options["pool"] = {"min_size": 1, "max_size": 10, "timeout": LOCK_WAIT}
    _options["options"] = f"-c lock_timeout={LOCK_WAIT}s {_options.get('options', '')}"
else:
    raise SystemExit(
        "DATABASE_URL is set, but PostgreSQL's driver is not installed. In Jumpsick's folder, run "
        "`pip install '.[postgres]'`. Or unset DATABASE_URL to use SQLite."
    )
DATABASES = {"default": _database}

# The board has twelve fields a person, and a browser without JavaScript sends them all.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 13 * limits.ABOARD
DATA_UPLOAD_MAX_MEMORY_SIZE = 3 * limits.ROSTER_FILE
DATA_UPLOAD_MAX_NUMBER_FILES = limits.ROSTER_FILES
FILE_UPLOAD_TEMP_DIR = DATA_DIR  # So that the advice for a full disk names the right one.
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 20_000},
    }
}

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        # Bars take their lengths from style attributes, which hold only our own numbers.
        "style-src-attr": ["'unsafe-inline'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
        "object-src": ["'none'"],
    }
}

# Cookies ignore the port, so each install on a host needs names of its own. A copied data folder
# has the same key, so the location counts too.
_location = os.fsencode(PUBLIC_URL or DATA_DIR)
_install = hmac.new(SECRET_KEY.encode(), _location, "sha256").hexdigest()[:8]
SESSION_COOKIE_NAME = f"jumpsick_session_{_install}"
CSRF_COOKIE_NAME = f"jumpsick_csrf_{_install}"
CSRF_FAILURE_VIEW = "campaigns.web.errors.forbidden"
SESSION_COOKIE_AGE = 365 * 24 * 3600

SESAME_ONE_TIME = True
SESAME_MAX_AGE = timedelta(minutes=15)
AXES_ENABLED = bool(PUBLIC_URL)
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_RESET_ON_SUCCESS = True
AXES_LOCKOUT_CALLABLE = "campaigns.web.errors.locked_out"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "NumericPassword")
]

ALLOWED_HOSTS: list[str]
if PUBLIC_URL:
    _public = urlsplit(PUBLIC_URL)
    if _public.scheme != "https" or not _public.hostname or _public.path or "*" in PUBLIC_URL:
        raise SystemExit("Write JUMPSICK_PUBLIC_URL like https://jumpsick.example.org, no path.")
    ALLOWED_HOSTS = [_public.hostname]
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
    SESSION_COOKIE_SECURE = True
    CSRF_COOKIE_SECURE = True
    SECURE_SSL_REDIRECT = True
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    # HSTS for subdomains and the preload list would bind hosts that this install does not control.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
    MIDDLEWARE.append("axes.middleware.AxesMiddleware")
    AUTHENTICATION_BACKENDS = [
        "axes.backends.AxesStandaloneBackend",
        "django.contrib.auth.backends.ModelBackend",
    ]
else:
    ALLOWED_HOSTS = addresses.OwnHosts(addresses.LOOPBACK)
    MIDDLEWARE.insert(0, "campaigns.server.visitors.notice_other_devices")
    AUTHENTICATION_BACKENDS = ["sesame.backends.ModelBackend"]
    SILENCED_SYSTEM_CHECKS = ["axes.W002", "axes.W003"]  # There is no password to guess.

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"console": {"class": "logging.StreamHandler", "level": "ERROR"}},
    "root": {"handlers": ["console"]},
    # A wrong Host header is the visitor's mistake, and the 400 page explains it.
    "loggers": {"django.security.DisallowedHost": {"level": "CRITICAL"}},
}
