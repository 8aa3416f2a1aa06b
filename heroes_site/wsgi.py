"""For `runserver`, and for a server other than `serve`."""

import os
from contextlib import closing, suppress

from django.core.wsgi import get_wsgi_application
from django.db import OperationalError, connection

from heroes_site import locks, versions

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "heroes_site.settings")
application = get_wsgi_application()
_running = locks.share(locks.RUNNING)
# A database that is away for the moment is left to the health check.
with closing(connection), suppress(OperationalError):
    versions.refuse_newer_database()
