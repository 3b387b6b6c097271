"""The real settings, with a throwaway data folder and nothing from the developer's `.env`."""

import atexit
import os
import shutil
import tempfile
from contextlib import chdir

_folder = tempfile.mkdtemp(prefix="balcao-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)

for _name in list(os.environ):
    if _name.startswith(("BALCAO_", "OPENAI_")) or _name in (
        "DATABASE_URL",
        "REDIS_URL",
        "EMAIL_URL",
    ):
        del os.environ[_name]
os.environ["BALCAO_DATA_DIR"] = _folder
if "TEST_DATABASE_URL" in os.environ:
    os.environ["DATABASE_URL"] = os.environ["TEST_DATABASE_URL"]

with chdir(_folder):
    from config.settings import *  # noqa: F403
    from config.settings import DATABASES

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, so that threads share it; durability would only cost time.
    DATABASES["default"]["TEST"] = {"NAME": f"{_folder}/test.sqlite3"}
    DATABASES["default"]["OPTIONS"]["init_command"] = (
        "PRAGMA journal_mode=WAL; PRAGMA synchronous=OFF"
    )
else:
    DATABASES["default"]["TEST"] = {"NAME": f"test_balcao_{os.getpid()}"}

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True  # or every test client would first index all the static files
