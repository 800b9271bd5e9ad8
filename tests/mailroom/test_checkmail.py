import pytest
from django.core.management import CommandError, call_command

from tests.e2e.services import Dovecot
from tests.relays import GMAIL_CAP, Provider
from zombiecinema import environment
from zombiecinema.mailroom import backoff, outbox, providers
from zombiecinema.mailroom.management.commands import checkmail
from zombiecinema.mailroom.models import OutgoingMail

pytestmark = [pytest.mark.django_db, pytest.mark.filterwarnings("ignore:Session.login_data")]


@pytest.fixture
def relay(settings, monkeypatch):
    monkeypatch.setattr(checkmail, "migrate", lambda: None)
    with Provider("right") as relay:
        settings.MAIL_RELAY = environment.relay(f"smtp://me:right@127.0.0.1:{relay.port}")
        yield relay


def verdict():
    with pytest.raises(CommandError) as problem:
        call_command("checkmail", "ann@example.com", "--wait=0")
    return str(problem.value)


@pytest.mark.parametrize(
    ("address", "needs"),
    [
        ("films@gmail.com", ["app password", "MAIL_DAILY_BUDGET=450"]),
        ("films@gmx.de", ["IMAP access", "MAIL_PLUS_ADDRESSING=off"]),
        ("films@hotmail.co.uk", ["can't be used without OAuth"]),
    ],
)
def test_it_says_what_the_provider_needs(relay, settings, capsys, address, needs):
    settings.MAIL_ADDRESS = address
    verdict()
    said = capsys.readouterr().out
    assert [need for need in needs if need not in said] == []


@pytest.mark.parametrize(
    ("host", "names"),
    [
        ("smtp.office365.com", ["Outlook.com and Microsoft 365"]),
        ("smtp.mail.me.com", ["iCloud"]),
        ("mail.home.com", []),
    ],
)
def test_a_provider_is_known_by_its_server(settings, host, names):
    settings.MAIL_RELAY = environment.relay(f"smtp+tls://{host}")
    assert [provider.name for provider in providers.in_use()] == names


def test_it_lists_all_providers(capsys):
    call_command("checkmail", "--providers")
    said = capsys.readouterr().out
    assert all(f"{provider.name}:\n" in said for provider in providers.PROVIDERS)


def test_it_explains_a_cap_and_a_wrong_password(relay):
    relay.refuse("DATA", GMAIL_CAP)
    assert "That is its sending cap" in verdict()
    relay.password = "another"
    assert "app password" in verdict()
    assert not OutgoingMail.objects.exists()


def test_it_tries_a_relay_that_is_resting_and_sends_only_its_probe(relay, settings, clock):
    outbox.post(outbox.new_message("bo@example.com", "Hello", "Hello"))
    backoff.failed(settings.MAIL_RELAY, "535 No")
    assert "No reply came" in verdict()
    assert relay.recipients == ["ann@example.com"]
    assert not backoff.is_resting(settings.MAIL_RELAY)


@pytest.mark.parametrize(
    ("mistake", "said"),
    [
        ({}, ""),
        ({"MAIL_ADDRESS": "play@localhost"}, "nobody can reply to"),
        ({"MAIL_ADDRESS": "film@example.com"}, "IMAP_URL reads films@example.com"),
        ({"MAIL_ADDRESS": "films@gmx.de"}, "set MAIL_PLUS_ADDRESSING=off"),
        ({"MAIL_MAILBOX": None}, "IMAP_URL is not set"),
        ({"SITE_URL": "http://127.0.0.1:8000"}, "only on this machine"),
    ],
)
def test_doctor_names_a_setting_that_is_likely_a_mistake(relay, settings, capsys, mistake, said):
    sound = {
        "MAIL_ADDRESS": "films@example.com",
        "MAIL_MAILBOX": environment.mailbox("imap://films@example.com:right@127.0.0.1"),
        "SITE_URL": "https://films.example.com",
    }
    for name, value in (sound | mistake).items():
        setattr(settings, name, value)
    with pytest.raises(CommandError, match="sweep"):
        call_command("doctor")
    lines = capsys.readouterr().out.splitlines()
    notes = " ".join(line for line in lines if not line.startswith(("ok", "FAIL")))
    assert (said in notes, bool(notes)) == (True, bool(mistake))


def test_its_advice_fits_the_mistake(relay, settings, capsys):
    relay.refuse("MAIL", "530 5.7.0 Must issue a STARTTLS command first")
    assert "start EMAIL_URL with smtp+tls://" in verdict()
    assert "nobody can reply to" in capsys.readouterr().out
    with Dovecot() as dovecot:
        for url, advice in [
            (dovecot.url.replace("imap:", "imap+ssl:"), "993 goes with imap+ssl://"),
            (f"{dovecot.url}/Posteingang", "Check the folder"),
            (dovecot.url.replace("brains", "bones"), "failed.).\nCheck the user and the password"),
        ]:
            settings.MAIL_MAILBOX = environment.mailbox(url)
            assert advice in verdict()
