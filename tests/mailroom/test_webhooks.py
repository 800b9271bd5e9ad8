from email import message_from_bytes, policy

import pytest
from django.db import OperationalError
from django.test import Client
from django.urls import include, path

from tests.mailroom import providers
from tests.mailroom.providers import mailgun, mailgun_bounce, postmark, postmark_bounce
from tests.mails import reply_to
from tests.table import ADDRESSES, PROSE, sweep
from zombiecinema import environment
from zombiecinema.environment import BadSetting
from zombiecinema.mailroom import inbox
from zombiecinema.mailroom.models import IncomingMail, OutgoingMail

pytestmark = pytest.mark.urls(__name__)
every_form = pytest.mark.parametrize(
    "form", [postmark, providers.postmark_raw, mailgun, providers.mailgun_raw]
)
urlpatterns = [
    path("", include("zombiecinema.mailroom.webhooks.urls")),
    path("", include("zombiecinema.urls")),
]


@pytest.fixture(autouse=True)
def configured(settings):
    settings.MAIL_WEBHOOK_SECRET = providers.SECRET
    settings.ANYMAIL = {
        "WEBHOOK_SECRET": providers.SECRET,
        "MAILGUN_WEBHOOK_SIGNING_KEY": providers.SIGNING_KEY,
    }


def post(request, authorization=providers.AUTHORIZATION):
    address, body, kind = request
    client = Client(enforce_csrf_checks=True, raise_request_exception=False)
    headers = {"Authorization": authorization}
    return client.generic("POST", f"/webhooks/{address}", body, kind, headers=headers).status_code


@every_form
def test_a_reply_is_stored_before_the_answer_and_played_once(scene, form):
    reply = reply_to(scene.last(2), "Zoë läuft.", From=f"Jürgen Öz <{ADDRESSES[1]}>")
    reply.add_attachment(b"\xff\xd8" * 50_000, "image", "jpeg", filename="Straße.jpg")
    assert post(form(reply)) == 200
    assert len(inbox.unread().get().raw) < 50_000
    assert post(form(reply)) == 200
    sweep()
    assert scene.posts[1:] == [(2, "story", "Zoë läuft.")]
    assert (scene.player(2).name, "Attachments" in scene.read(2)) == ("Jürgen Öz", True)


@every_form
def test_a_reply_to_from_is_played_whatever_its_transfer_encoding_was(table, form):
    reply = reply_to(table.last(1), PROSE, To="play@localhost")
    reply.set_content(PROSE, cte="base64")
    post(form(reply))
    sweep()
    assert table.posts == [(1, "frame", PROSE)]


@pytest.mark.parametrize("form", [mailgun, providers.mailgun_raw])
@pytest.mark.parametrize("field", ["{0} <{0}>", "Jane (home, work) <{0}>"])
def test_a_from_that_breaks_the_standard_is_read(table, form, field):
    raw = f"From: {field.format(ADDRESSES[0])}\n".encode()
    raw += reply_to(table.last(1), PROSE, From=None).as_bytes()
    assert post(form(message_from_bytes(raw, policy=policy.default))) == 200
    sweep()
    assert table.posts == [(1, "frame", PROSE)]


@every_form
def test_stray_mail_is_neither_stored_nor_answered(table, form):
    stray = reply_to(table.last(1), "Buy!", From="a@x.org", To="play@localhost", In_Reply_To=None)
    before = IncomingMail.objects.count(), OutgoingMail.objects.count()
    assert post(form(stray)) == 200
    sweep()
    assert (IncomingMail.objects.count(), OutgoingMail.objects.count()) == before


def test_without_the_password_or_the_signature_nothing_is_taken(table):
    reply = reply_to(table.last(1), PROSE)
    assert post(postmark(reply), "") == post(mailgun(reply), "Basic aG9vazo=") == 401
    assert post(postmark_bounce(table.last(1), 1), "Basic ä") == 401
    assert post(mailgun(reply, "another key")) == 400
    assert not inbox.unread()


def test_the_provider_is_asked_to_try_again_while_the_database_is_down(table, monkeypatch):
    def down(*args):
        raise OperationalError

    monkeypatch.setattr(inbox, "store", down)
    assert post(postmark(reply_to(table.last(1), PROSE))) == 500


@pytest.mark.parametrize("bounce", [mailgun_bounce, lambda mail: postmark_bounce(mail, 7)])
def test_a_hard_bounce_counts_once(scene, bounce):
    OutgoingMail.objects.update(status="sent")
    mail = scene.last(2)
    for _ in range(2):
        assert post(bounce(mail)) == 200
        sweep(send=False)
    bounced = OutgoingMail.objects.get(status="bounced")
    assert (bounced.message_id, "No such user" in bounced.error) == (mail["Message-ID"], True)
    assert scene.player(2).bounces == 1


def test_a_delay_a_bounce_about_us_or_one_of_other_mail_is_not_held_against_a_player(scene):
    OutgoingMail.objects.update(status="sent")
    mail, other = scene.last(2), reply_to(scene.last(2), "Invoice", To=ADDRESSES[1])
    for request in (
        postmark_bounce(mail, 1, "Transient"),
        mailgun_bounce(mail, "temporary"),
        postmark_bounce(other, 2),
        mailgun_bounce(other),
        postmark_bounce(mail, 3, "DMARCPolicy", "smtp;550 5.7.26 Unauthenticated email"),
    ):
        assert post(request) == 200
        sweep(send=False)
    assert scene.player(2).bounces == 0


def test_other_pages_take_no_larger_requests_for_it(client, db):
    assert client.post("/accounts/login/", b"a" * 13 * 2**20, "text/plain").status_code == 413


def test_a_weak_secret_or_a_missing_extra_is_one_sentence(monkeypatch):
    with pytest.raises(BadSetting, match="user:password"):
        environment.webhook_secret("hunter2")
    monkeypatch.setattr(environment, "find_spec", lambda name: None)
    with pytest.raises(BadSetting, match=r"\[webhooks\]"):
        environment.webhook_secret(providers.SECRET)
