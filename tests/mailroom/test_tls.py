import ssl
from dataclasses import replace

import pytest
import trustme
from aiosmtpd.smtp import AuthResult

from tests.e2e.services import Dovecot
from tests.e2e.site import Relay
from zombiecinema import environment
from zombiecinema.mailroom import imap, outbox
from zombiecinema.mailroom.models import Cursor

pytestmark = [pytest.mark.django_db, pytest.mark.filterwarnings("ignore:Session.login_data")]


@pytest.fixture(scope="module")
def authority():
    return trustme.CA()


@pytest.fixture(params=[True, False], ids=["trusted", "untrusted"])
def trusted(request, authority, tmp_path, monkeypatch):
    if request.param:
        authority.cert_pem.write_to_path(tmp_path / "authority.pem")
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    return request.param


@pytest.mark.parametrize(
    ("scheme", "option"), [("smtp+tls", "tls_context"), ("smtp+ssl", "ssl_context")]
)
def test_the_password_goes_only_to_a_relay_with_a_good_certificate(
    settings, authority, trusted, scheme, option
):
    logins = []

    def authenticator(server, session, envelope, mechanism, login):
        logins.append(tuple(login))
        return AuthResult(success=True)

    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    with Relay(authenticator=authenticator, auth_require_tls=False, **{option: tls}) as relay:
        settings.MAIL_RELAY = environment.relay(f"{scheme}://me:p%2Fw@127.0.0.1:{relay.port}")
        outbox.post(outbox.new_message("a@example.com", "Hello", "Hello"))
        outbox.send_due()
    assert (logins, len(relay.mails)) == (([(b"me", b"p/w")], 1) if trusted else ([], 0))


@pytest.mark.parametrize("scheme", ["imap+tls", "imap+ssl"])
def test_only_a_mailbox_with_a_good_certificate_is_polled(authority, trusted, scheme):
    with Dovecot(authority.issue_cert("127.0.0.1")) as dovecot:
        port = dovecot.tls_port if scheme == "imap+ssl" else dovecot.port
        mailbox = replace(environment.mailbox(dovecot.url), scheme=scheme, port=port)
        if trusted:
            imap.poll(mailbox)
            imap.disconnect(mailbox)
        else:
            with pytest.raises(imap.PollFailed, match="certificate"):
                imap.poll(mailbox)
    assert Cursor.objects.exists() == trusted
