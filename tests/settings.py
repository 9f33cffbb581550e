"""Settings for tests. TEST_DATABASE_URL moves them to PostgreSQL; see test_postgresql.py."""

import atexit
import os
import shutil
import tempfile

_folder = tempfile.mkdtemp(prefix="trictrac-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
for _name in [name for name in os.environ if name.startswith("TRICTRAC_")]:
    del os.environ[_name]
os.environ.update(
    TRICTRAC_DATA_DIR=_folder, DATABASE_URL=os.environ.get("TEST_DATABASE_URL", ""), REDIS_URL=""
)

from trictrac_site.settings import *  # noqa: E402, F403

CELERY_BROKER_URL = "memory://"
COSTLY_SECONDS_A_MINUTE = 10**6  # Every test comes from the same address.
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True
