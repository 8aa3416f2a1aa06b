"""What a running site does by the clock."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import OperationalError, connection
from django.utils import timezone

from accounts.services.guests import clear_abandoned
from heroes_lib.models import RateWindow
from heroes_site import backups

logger = logging.getLogger(__name__)

CLEARING_INTERVAL = timedelta(hours=1)
#: How soon a backup that failed is tried again.
RETRY_INTERVAL = timedelta(minutes=10)
SCHEDULED = "scheduled"


def clear_expired_data() -> None:
    clear_abandoned()
    RateWindow.objects.expired().delete()


def tidy_up() -> None:
    """A failure, as on a full disk, leaves the site to serve what it can."""
    with _surviving("Could not clear expired data"):
        backups.clear_partial_files(backups.folder())
        clear_expired_data()


def keep_clearing() -> None:
    while True:
        time.sleep(CLEARING_INTERVAL.total_seconds())
        tidy_up()


def back_up_if_due(interval: timedelta, keep: int) -> None:
    """The interval runs from the last scheduled backup, so a restart neither adds nor skips one."""
    last = backups.last_backup_at(SCHEDULED)
    if last is None or not timedelta(0) <= timezone.now() - last < interval:
        backups.require_room()
        backups.back_up(path := backups.default_path(SCHEDULED), SCHEDULED)
        backups.keep_newest(keep, SCHEDULED, path.parent)


def keep_backing_up(interval: timedelta, keep: int) -> None:
    while True:
        with _surviving("Could not make the scheduled backup"):
            back_up_if_due(interval, keep)
        time.sleep(min(interval, RETRY_INTERVAL).total_seconds())


@contextmanager
def _surviving(complaint: str) -> Iterator[None]:
    try:
        yield
    except (backups.BackupError, OSError, OperationalError) as error:
        logger.error("%s: %s", complaint, error)
    except Exception:
        logger.exception(complaint)
    finally:
        connection.close()
