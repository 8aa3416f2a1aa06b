"""For server processes that share the test's own database, and start quickly."""

import os

from heroes_site.settings import *  # noqa: F403
from heroes_site.settings import DATABASES, STORAGES

if name := os.environ.get("HEROES_TEST_DATABASE"):
    DATABASES["default"]["NAME"] = name
# Hashing and compressing the static files takes seconds.
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
