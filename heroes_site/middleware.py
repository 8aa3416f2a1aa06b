"""Makes a request say what the browser meant, whatever a proxy or an earlier release made of it."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from heroes_lib.middleware import View

#: As releases before 2.0 named them. Browsers keep them for up to a year.
_UNPREFIXED = ("sessionid", "csrftoken", "django_language", "known_names")


def public_address(get_response: View) -> View:
    """Links and redirects name HEROES_URL, even where a proxy drops its port or its hostname."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if site := settings.SITE_URL:
            # A hostname that isn't allowed is refused here.
            asked = request.get_host().lower()
            if site.scheme == "https" or asked == site.netloc.removesuffix(f":{site.port}"):
                request.META["HTTP_HOST"] = site.netloc
        return get_response(request)

    return middleware


def unprefixed_cookies(get_response: View) -> View:
    """They are read and never written. Another site's session is unknown here, so does no harm."""

    def middleware(request: HttpRequest) -> HttpResponse:
        for name in request.COOKIES.keys() & _UNPREFIXED:
            request.COOKIES.setdefault(settings.COOKIE_PREFIX + name, request.COOKIES[name])
        return get_response(request)

    return middleware
