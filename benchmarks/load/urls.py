from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest, HttpResponse
from django.urls import path

from heroes_site import urls


def floor(request: HttpRequest) -> HttpResponse:
    """Reads and writes a session with Django's own engine, which is quicker than the site's."""
    request.session = SessionStore(request.session.session_key)
    request.session["visits"] = request.session.get("visits", 0) + 1
    return HttpResponse(str(request.session["visits"]))


urlpatterns = [path("floor/", floor), *urls.urlpatterns]
