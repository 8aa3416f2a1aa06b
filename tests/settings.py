"""The real settings, kept away from the developer's own data and made quick."""

import atexit
import os
import shutil
import tempfile

for _name in [name for name in os.environ if name.startswith(("HEROES_", "EMAIL_URL"))]:
    del os.environ[_name]
os.environ["HEROES_DATA_DIR"] = tempfile.mkdtemp(prefix="heroes-tests-")
# Tests name the cookies as Django does.
os.environ["HEROES_COOKIE_PREFIX"] = ""
atexit.register(shutil.rmtree, os.environ["HEROES_DATA_DIR"], ignore_errors=True)

from heroes_site.settings import *  # noqa: E402, F403
from heroes_site.settings import ALLOWED_HOSTS, DATA_DIR, DATABASES, STORAGES  # noqa: E402

# For the tests that set SITE_URL.
ALLOWED_HOSTS.append(".example.org")
if "sqlite" in DATABASES["default"]["ENGINE"]:
    # Threads share an in-memory database through one connection, and could never race.
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
    # Only a power cut could tell, and this database is thrown away.
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
# The live server has a thread for each request, and each would keep its connection.
DATABASES["default"]["CONN_MAX_AGE"] = 0
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
WHITENOISE_USE_FINDERS = WHITENOISE_AUTOREFRESH = True
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
