"""The site's own settings, with the floor added to its routes."""

from heroes_site.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.load.urls"
