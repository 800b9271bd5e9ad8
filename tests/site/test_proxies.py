import subprocess

import pytest
from django.http import HttpResponse
from django.test import Client

from tests.e2e.site import MANAGE, Site
from zombiecinema import environment
from zombiecinema.http.proxies import real_client

HTTPS = "https://films.example.com"


def seen(rf, peer, **meta):
    request = rf.get("/", REMOTE_ADDR=peer, **meta)
    real_client(lambda request: HttpResponse())(request)
    return request.META["REMOTE_ADDR"], request.scheme


@pytest.fixture
def https(settings, db):
    settings.SITE_URL, settings.SECURE_SSL_HOST = HTTPS, "films.example.com"
    settings.SECURE_SSL_REDIRECT, settings.SECURE_HSTS_SECONDS = True, 60


@pytest.mark.parametrize(
    ("peer", "header", "client_address"),
    [
        ("127.0.0.1", "198.51.100.7", "198.51.100.7"),
        ("", "198.51.100.7", "198.51.100.7"),
        ("localhost", "198.51.100.7", "198.51.100.7"),
        ("::ffff:127.0.0.1", "198.51.100.7:4711", "198.51.100.7"),
        ("::1", "[2001:db8::7]:4711", "2001:db8::7"),
        ("127.0.0.1", "192.0.2.1, 198.51.100.7", "198.51.100.7"),
        ("127.0.0.1", "192.0.2.1,198.51.100.7, 10.1.2.3", "198.51.100.7"),
        ("127.0.0.1", "192.0.2.1, unknown", "127.0.0.1"),
        ("", "", "127.0.0.1"),
        ("203.0.113.9", "198.51.100.7", "203.0.113.9"),
    ],
)
def test_the_client_is_the_nearest_address_that_is_no_trusted_proxy(
    rf, settings, peer, header, client_address
):
    settings.TRUSTED_PROXIES = [*settings.TRUSTED_PROXIES, *environment.networks("10.0.0.0/8")]
    assert seen(rf, peer, HTTP_X_FORWARDED_FOR=header)[0] == client_address


def test_only_a_trusted_proxy_can_say_https(rf):
    said = {"HTTP_X_FORWARDED_PROTO": "HTTPS"}
    assert seen(rf, "127.0.0.1", **said)[1] == "https"
    assert seen(rf, "203.0.113.9", **said)[1] == "http"
    assert seen(rf, "203.0.113.9", secure=True, **said)[1] == "http"
    assert seen(rf, "203.0.113.9", secure=True)[1] == "https"


def test_plain_http_is_sent_to_the_site_url_except_for_health_checks(https):
    client = Client(headers={"X-Forwarded-Proto": "http"})
    assert client.get("/how-to-play/").url == f"{HTTPS}/how-to-play/"
    assert client.get("/healthz").status_code == 200
    assert client.get("/monitor").status_code != 301


def test_a_proxy_that_names_no_scheme_gets_no_redirect_loop(https, client):
    page = client.get("/how-to-play/")
    assert (page.status_code, page["Strict-Transport-Security"]) == (200, "max-age=60")


def test_signing_in_is_limited_for_each_client_behind_the_proxy(db, clock):
    def refused(number, client_address):
        client = Client(headers={"X-Forwarded-For": client_address})
        return (
            "too many" in client.post("/accounts/login/", {"email": f"{number}@example.com"}).text
        )

    assert [refused(n, "198.51.100.7") for n in range(21)] == [False] * 20 + [True]
    assert refused(21, "192.0.2.1, 198.51.100.7")
    assert not refused(22, "198.51.100.8")


def test_the_deployment_check_is_clean_with_an_https_site_url(tmp_path):
    env = Site(tmp_path, SITE_URL=HTTPS).env
    command = [*MANAGE, "check", "--deploy", "--fail-level", "DEBUG"]
    checked = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
    assert (checked.returncode, checked.stderr) == (0, "")


@pytest.mark.parametrize(
    ("listed", "networks"),
    [
        ("None", []),
        ("192.0.2.7,10.1.2.3/8,", ["192.0.2.7/32", "10.0.0.0/8"]),
        ("[::1]; 2001:db8::/32", ["::1/128", "2001:db8::/32"]),
    ],
)
def test_proxies_are_listed_as_addresses_or_networks(listed, networks):
    assert list(map(str, environment.networks(listed))) == networks


def test_a_bad_proxy_or_sign_up_setting_is_named(monkeypatch):
    with pytest.raises(environment.BadSetting, match="“nginx” is neither"):
        environment.networks("127.0.0.1, nginx")
    monkeypatch.setenv("SIGN_UP", "closed")
    with pytest.raises(environment.BadSetting, match="SIGN_UP must be open or invitation"):
        environment.choice("SIGN_UP", "open", "invitation")
