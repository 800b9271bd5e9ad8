"""The last commit, installed in a clean environment outside the checkout."""

import re
import subprocess
import sys
import venv
import zipfile

import pytest

from tests.e2e.players import Player, play_to_the_end
from tests.e2e.site import ROOT, Relay, Site, until
from tests.e2e.test_whole_film import assert_no_word_is_lost
from tests.e2e.web import Surfer
from tests.mails import text_of
from tests.table import ADDRESSES


def output(*command, cwd=ROOT):
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


@pytest.fixture(scope="module")
def git_url():
    return f"git+{ROOT.as_uri()}@{output('git', 'rev-parse', 'HEAD').strip()}"


@pytest.fixture(scope="module")
def wheel(git_url, tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    output(sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", git_url, cwd=folder)
    return next(folder.glob("zombiecinema-*.whl"))


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    folder = tmp_path_factory.mktemp("venv")
    venv.create(folder, with_pip=True)
    return folder


def test_the_wheel_holds_every_file_of_the_site_and_no_other(wheel):
    tracked = output("git", "ls-tree", "-r", "--name-only", "HEAD").splitlines()
    wanted = {name for name in tracked if name.startswith(("games/", "zombiecinema/"))}
    wanted |= {f"zombiecinema/{name}" for name in tracked if name.startswith("templates/")}
    with zipfile.ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == wanted


@pytest.mark.parametrize("source", ["wheel", "git_url"])
def test_the_installed_command_plays_a_film(source, request, environment, tmp_path):
    pip = [environment / "bin" / "pip", "--quiet", "--disable-pip-version-check"]
    output(*pip, "uninstall", "--yes", "zombiecinema", cwd=tmp_path)
    output(*pip, "install", request.getfixturevalue(source), cwd=tmp_path)
    players = [Player(seat) for seat in (1, 2, 3)]
    with Relay() as relay:
        site = Site(tmp_path, EMAIL_URL=relay.url, PYTHONPATH="")
        site.command = [environment / "bin" / "zombiecinema"]
        with site:
            slug = site.newgame(*ADDRESSES[:3], flags=["--board", "short"])
            play_to_the_end(site, relay, players)
            assert_no_word_is_lost(site.export(slug), players)

            surfer = Surfer(site).sign_in(relay, ADDRESSES[0])
            status, page = surfer.request(f"/films/{slug}/")
            assert (status, "Last Orders" in page) == (200, True)
            files = set(re.findall(r'"(/static/[^"]+)"', page))
            assert {name.rpartition(".")[2] for name in files} >= {"css", "js"}
            assert {site.status(name) for name in files} == {200}

            german = Surfer(site).request("/accounts/login/", **{"Accept-Language": "de"})[1]
            assert "Anleitung" in german
            site.newgame(*ADDRESSES[3:], flags=["--language", "de"])
            invitation = until(lambda: relay.to(ADDRESSES[3]), "the invitation")[0]
            assert "Wen spielst du?" in text_of(invitation)
            assert site.manage("doctor").returncode == 0
    assert "Traceback" not in site.output
