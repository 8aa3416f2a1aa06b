import os

from django.core.wsgi import get_wsgi_application

from heroes_site.locks import mark_running

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "heroes_site.settings")
application = get_wsgi_application()
_running = mark_running()
