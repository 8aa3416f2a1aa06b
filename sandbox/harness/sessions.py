"""Signing in without the cost of hashing a password. Django must be set up first."""

from django.test import Client

from armies.models import Commander


def signed_in_cookies(commander: Commander) -> dict[str, str]:
    """The cookies of a new session of this commander's."""
    client = Client()
    client.force_login(commander)
    return {name: cookie.value for name, cookie in client.cookies.items()}
