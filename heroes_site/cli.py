"""The entry points of `manage.py` and of the installed `heroes` command."""

import os
import sys

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from heroes_lib import memory


def manage() -> None:
    memory.reserve_little()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "heroes_site.settings")
    if sys.argv[1:2] == ["runserver"]:
        os.environ.setdefault("HEROES_DEBUG", "on")
    try:
        # Left to itself, Django reports broken settings as "Unknown command".
        settings.INSTALLED_APPS  # noqa: B018
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    execute_from_command_line(sys.argv)


def main() -> None:
    """Like `manage.py`, but with no command named it serves the site."""
    if len(sys.argv) == 1 or sys.argv[1].startswith("-"):
        sys.argv.insert(1, "serve")
    manage()
