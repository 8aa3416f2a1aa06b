import os
import sys
from pathlib import Path

import django

os.environ.pop("DATABASE_URL", None)
os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from tests.operations.release import FOLDER  # noqa: E402
from tests.operations.release.builder import build  # noqa: E402

build(Path(sys.argv[1]) if sys.argv[1:] else FOLDER)
