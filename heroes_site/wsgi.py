import os

from django.core.wsgi import get_wsgi_application

from heroes_site import locks

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "heroes_site.settings")
application = get_wsgi_application()
_running = locks.share(locks.RUNNING)
