from django.conf import settings
from django.contrib.messages.storage import cookie


class CookieStorage(cookie.CookieStorage):
    """Django has a setting for the name of each of its cookies but this one."""

    cookie_name = f"{settings.COOKIE_PREFIX}messages"
