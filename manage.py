#!/usr/bin/env python3
"""Django's command-line utility."""

from heroes_site.cli import manage

if __name__ == "__main__":
    manage()
