"""For server processes that share the test's own database, and start quickly."""

import os

from heroes_site.settings import *  # noqa: F403
from heroes_site.settings import DATABASES, STORAGES

if name := os.environ.get("HEROES_TEST_DATABASE"):
    DATABASES["default"]["NAME"] = name
if not os.environ.get("HEROES_TEST_REAL_PASSWORDS"):
    PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Hashing and compressing the static files takes seconds, and most of them are the admin's.
STATICFILES_FINDERS = ["django.contrib.staticfiles.finders.FileSystemFinder"]
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
if now := os.environ.get("HEROES_TEST_NOW"):
    import time_machine

    time_machine.travel(now).start()
