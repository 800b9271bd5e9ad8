import os

import pytest

from zombiecinema import environment
from zombiecinema.environment import BadSetting, Relay


@pytest.mark.parametrize(
    ("url", "relay"),
    [
        ("smtp://localhost:2525", Relay("smtp", "localhost", 2525)),
        (
            "smtp+tls://me%40example.com:p%2Fw@example.com",
            Relay("smtp+tls", "example.com", 587, "me@example.com", "p/w"),
        ),
        ("smtp+ssl://example.com", Relay("smtp+ssl", "example.com", 465)),
    ],
)
def test_a_relay_is_read_from_its_url(url, relay):
    assert environment.relay(url) == relay


@pytest.mark.parametrize(
    ("read", "value"),
    [
        (environment.relay, "example.com:25"),
        (environment.relay, "smtp://me:p/w@example.com"),
        (environment.site_url, "films.example.com"),
        (environment.site_url, "https://example.com/films"),
        (environment.broker_url, "amqp://localhost"),
        (environment.mail_address, "play+x@example.com"),
        (environment.mail_address, f"{'p' * 40}@example.com"),
        (lambda url: environment.database(url, None), "mysql://localhost/films"),
    ],
)
def test_a_bad_setting_is_refused(read, value):
    with pytest.raises(BadSetting, match="must"):
        read(value)


@pytest.mark.parametrize(
    "saved",
    [
        b"TRIAL=a b\n",
        b"\xef\xbb\xbfTRIAL=a b\r\n",
        "TRIAL=a b\r\n".encode("utf-16"),
        b"# comment\n\n  export TRIAL = 'a b'  # why\n",
        b'TRIAL="a b"',
    ],
)
def test_a_dotenv_file_is_read_however_it_was_saved(tmp_path, monkeypatch, saved):
    monkeypatch.setenv("TRIAL", "")
    monkeypatch.delenv("TRIAL")
    (tmp_path / ".env").write_bytes(saved)
    environment.load_dotenv(tmp_path / ".env")
    assert os.environ["TRIAL"] == "a b"


def test_a_dotenv_line_that_makes_no_sense_is_named(tmp_path):
    (tmp_path / ".env").write_text("\nEMAIL_URL: smtp://localhost\n")
    with pytest.raises(BadSetting, match="Line 2"):
        environment.load_dotenv(tmp_path / ".env")


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ('"ab #cd"', "ab #cd"),
        ("'ab #cd' # why", "ab #cd"),
        ("ab#cd", "ab#cd"),
        ("#ab", "#ab"),
        ("ab # why", "ab"),
        (" # nothing yet", ""),
        ("a$HOME${HOME}=(b", "a$HOME${HOME}=(b"),
        ('"a${HOME}"', "a${HOME}"),
        (r'"a\"b"', 'a"b'),
        (r"C:\new\table", r"C:\new\table"),
        (r"'C:\new\table'", r"C:\new\table"),
        ("it's größer", "it's größer"),
        ("first\nTRIAL=last", "last"),
    ],
)
def test_a_dotenv_value_arrives_as_it_was_meant(tmp_path, monkeypatch, written, value):
    monkeypatch.setattr(os, "environ", {"SET": "outside"})
    (tmp_path / ".env").write_text(f"SET=inside\nTRIAL={written}\n", "utf-8")
    environment.load_dotenv(tmp_path / ".env")
    assert os.environ == {"SET": "outside", "TRIAL": value}


@pytest.mark.parametrize("line", ['A="open', 'A="open\nB=shut"', "A", "A B=c", r'A="C:\new"'])
def test_a_dotenv_line_that_would_be_misread_is_named(tmp_path, line):
    (tmp_path / ".env").write_text(f"# comment\r\n\r\n\r\n{line}\r\n")
    with pytest.raises(BadSetting, match="Line 4"):
        environment.load_dotenv(tmp_path / ".env")


@pytest.mark.parametrize("read", [environment.relay, environment.mailbox])
@pytest.mark.parametrize("user", ["me", "me%40example.com", "me@example.com"])
@pytest.mark.parametrize(
    "password", ["gh#ei", "gh/ei", "4711#gh", "4711/gh", "#gh", "g@h/ei", "g?h"]
)
def test_a_password_that_would_cut_its_url_short_is_named_but_not_shown(read, user, password):
    scheme = "smtp+tls" if read is environment.relay else "imap+ssl"
    with pytest.raises(BadSetting) as problem:
        read(f"{scheme}://{user}:{password}@mail.example.com")
    assert str(problem.value).partition(" ")[2] == (
        "must have its password percent-encoded: write # as %23, / as %2F and ? as %3F."
    )


def test_a_percent_sign_that_would_garble_a_password_is_named():
    with pytest.raises(BadSetting, match="%25"):
        environment.relay("smtp://me:50%ab@example.com")


def test_a_folder_may_have_an_at_sign():
    assert environment.mailbox("imaps://me:pw@example.com:993/Users/a@b").folder == "Users/a@b"


@pytest.mark.parametrize("stored", [b"", b" \r\n", bytes(67), b"\xef\xbb\xbf"])
def test_an_empty_secret_key_file_is_named(tmp_path, stored):
    (tmp_path / "secret_key").write_bytes(stored)
    with pytest.raises(BadSetting, match="secret_key is empty; put the old key back"):
        environment.secret_key(tmp_path)


def test_a_mistyped_certificate_check_does_not_switch_it_off():
    with pytest.raises(BadSetting, match="ssl_cert_reqs must be"):
        environment.broker_url("rediss://localhost/0?ssl_cert_reqs=true")


@pytest.mark.parametrize("written", ["0", "-5", "1,000", "1.000", "500/day", "many"])
def test_a_daily_budget_is_a_plain_number(written):
    with pytest.raises(BadSetting, match="plain digits"):
        environment.daily_budget(written)
