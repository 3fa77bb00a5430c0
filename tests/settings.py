"""The product's settings, pointed away from the user's own data."""

import atexit
import os
import shutil
import tempfile

os.environ["JUMPSICK_DATA_DIR"] = _folder = tempfile.mkdtemp(prefix="jumpsick-test-")
os.environ["DATABASE_URL"] = os.environ.get("JUMPSICK_TEST_DATABASE_URL", "")
os.environ["JUMPSICK_PUBLIC_URL"] = ""
# No test may start the real cloudflared.
os.environ["JUMPSICK_CLOUDFLARED"] = f"{_folder}/no-cloudflared"
os.environ.setdefault("JUMPSICK_TEST_SHARED_DIR", _folder)  # Workers share the first.
atexit.register(shutil.rmtree, _folder, ignore_errors=True)

from tests.server_settings import *  # noqa: E402, F403
