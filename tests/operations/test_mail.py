"""Password-reset letters, sent to a real mail server on loopback."""

import re
import ssl
from contextlib import contextmanager
from email import message_from_bytes, policy

import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from django.conf import global_settings

from heroes_site import environment
from sandbox.harness.cluster import free_port
from tests.factories import CommanderFactory

pytestmark = [
    pytest.mark.django_db,
    # It can't tell that a connection was encrypted from the start, and warns about its own names.
    pytest.mark.filterwarnings("ignore::UserWarning:aiosmtpd", "ignore:Session.login_data"),
]

LOGIN = ("heroes@example.org", "p#ss/[w]?rd:@+1")


class Mailbox(list):
    async def handle_DATA(self, server, session, envelope):
        encrypted = bool(server.transport.get_extra_info("ssl_object"))
        self.append((envelope, encrypted, session.authenticated))
        return "250 OK"


def authenticate(server, session, envelope, mechanism, given):
    is_right = (given.login.decode(), given.password.decode()) == LOGIN
    return AuthResult(success=is_right, handled=False)


@pytest.fixture(scope="module")
def authority():
    return trustme.CA()


@pytest.fixture
def mail_server(authority, settings, monkeypatch, tmp_path):
    """Starts a server, and points the site at it through the variables that a host would set."""
    authority.cert_pem.write_to_path(trusted := tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(trusted))
    monkeypatch.setenv("HEROES_URL", "https://heroes.example.org")
    CommanderFactory(username="Ivan", email="ivan@example.org")

    @contextmanager
    def running(scheme, password=LOGIN[1], certified_for="127.0.0.1"):
        tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        authority.issue_cert(certified_for).configure_cert(tls)
        options = {
            "smtp+tls": {"tls_context": tls, "require_starttls": True},
            "smtps": {"ssl_context": tls, "auth_require_tls": False},
        }[scheme]
        mailbox, port = Mailbox(), free_port()
        server = Controller(
            mailbox,
            "127.0.0.1",
            port,
            server_hostname="mail",
            authenticator=authenticate,
            **options,
        )
        monkeypatch.setenv("EMAIL_URL", f"{scheme}://{LOGIN[0]}:{password}@127.0.0.1:{port}")
        settings.EMAIL_BACKEND = global_settings.EMAIL_BACKEND
        site = {"SITE_URL": environment.site_url(), "MAIL_CONFIGURED": True}
        for name, value in (environment.mail() | site).items():
            setattr(settings, name, value)
        server.start()
        try:
            yield mailbox
        finally:
            server.stop()

    return running


def ask_for_a_letter(client):
    return client.post("/accounts/reset/", {"email": "ivan@example.org"})


@pytest.mark.parametrize("scheme", ["smtp+tls", "smtps"])
def test_a_letter_goes_encrypted_and_signed_in_with_a_link_that_works(mail_server, client, scheme):
    with mail_server(scheme) as mailbox:
        ask_for_a_letter(client)

    [(envelope, encrypted, authenticated)] = mailbox
    assert (encrypted, authenticated) == (True, True)
    letter = message_from_bytes(envelope.content, policy=policy.default)
    assert envelope.mail_from == letter["From"] == "heroes@heroes.example.org"
    assert envelope.rcpt_tos == ["ivan@example.org"]
    link = re.search(r"https://heroes\.example\.org(/\S+)", letter.get_content())[1]
    assert 'name="new_password1"' in client.get(link, follow=True).text


def test_the_sender_can_be_chosen(mail_server, client, monkeypatch):
    monkeypatch.setenv("HEROES_MAIL_FROM", "Герои <post@example.org>")
    with mail_server("smtp+tls") as mailbox:
        ask_for_a_letter(client)

    [(envelope, *_)] = mailbox
    sender = message_from_bytes(envelope.content, policy=policy.default)["From"]
    assert (envelope.mail_from, sender) == ("post@example.org", "Герои <post@example.org>")


@pytest.mark.parametrize("wrong", [{"password": "guess"}, {"certified_for": "other.example"}])
def test_a_wrong_password_or_certificate_sends_nothing(mail_server, client, caplog, wrong):
    with mail_server("smtp+tls", **wrong) as mailbox:
        assert ask_for_a_letter(client).status_code < 500

    assert mailbox == []
    assert re.search("SMTPAuthenticationError|CERTIFICATE_VERIFY_FAILED", caplog.text)
