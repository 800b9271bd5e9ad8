from urllib.parse import quote

import pytest

from zombiecinema.mailroom.keys import scrub

KEY = "abcdefghijklmnopqrstuv27"
SECRET = "Zq3xK9mPw2"
SIGNED = f"12:{SECRET}-aB_cD{'e' * 16}{SECRET}"
PATHS = [
    f"/unsubscribe/{SIGNED}/",
    f"/films/night-bus-40ab12cd/play/{SIGNED}/",
    f"/join/{SECRET}_a-b{SECRET}/",
    f"/mailbox/{SECRET * 3}ab/",
]


def proofpoint(link):
    escaped = quote(link, safe="/").replace("-", "%2D").replace("_", "%5F")
    return f"https://urldefense.example/v2/url?u={escaped.replace('%', '-').replace('/', '_')}&d=Dw"


def safe_link(link):
    return f"https://eur01.safelinks.example/?url={quote(link, safe='')}&data=05"


REWRITINGS = {
    "as sent": str,
    "markdown": lambda link: f"[here]({link})",
    "encoded": safe_link,
    "encoded twice": lambda link: safe_link(safe_link(link)),
    "lower-case escapes": lambda link: safe_link(link).replace("%2F", "%2f").replace("%3A", "%3a"),
    "in a path": lambda link: f"https://gateway.example/1a2b/{quote(link, safe='')}",
    "proofpoint 2": proofpoint,
    "proofpoint 3": lambda link: f"https://urldefense.example/v3/__{link.replace('+', '*')}__;!!a$",
    "proofpoint around another": lambda link: proofpoint(safe_link(link)),
    "another around proofpoint": lambda link: safe_link(proofpoint(link)),
}
rewritten = pytest.mark.parametrize("rewrite", REWRITINGS.values(), ids=REWRITINGS)


@pytest.fixture(autouse=True)
def _site(settings):
    settings.SITE_URL = "https://zombie-cinema.example.org"
    settings.MAIL_ADDRESS = "play@zombie-cinema.example.org"


@rewritten
def test_our_tokens_go_however_the_link_was_rewritten(rewrite, settings):
    for path in PATHS:
        scrubbed = scrub(f"See {rewrite(settings.SITE_URL + path)} now")
        assert SECRET not in scrubbed
        assert scrubbed.startswith("See ")
        assert scrubbed.endswith(" now")


@rewritten
def test_our_key_goes_however_the_link_was_rewritten(rewrite):
    assert KEY not in scrub(rewrite(f"mailto:play+{KEY}@zombie-cinema.example.org?body=yes"))


@rewritten
@pytest.mark.parametrize(
    "link",
    [
        "https://call.example.org/join/friday",
        "https://call.example.org/join/friday-night-zombie-club",
        "call.example.org/rooms/join/friday-night-zombie-club",
        f"https://news.example.com/unsubscribe/{SIGNED}/",
        f"https://not-zombie-cinema.example.org/join/{SECRET * 2}",
        f"mailto:jane+{KEY}@example.com",
    ],
)
def test_nobody_elses_links_are_touched(rewrite, link):
    assert scrub(rewrite(link)) == rewrite(link)


@pytest.mark.parametrize("line", ["Not Found: {}", '"GET {} HTTP/1.1"', "/login/?next={}", "{}"])
def test_a_path_without_a_host_is_ours(line):
    for path in PATHS:
        assert scrub(line.format(path)) == line.format(path.rsplit("/", 2)[0] + "/…/")


def test_words_that_only_resemble_a_path_stay():
    text = "we_join_the_others_at_the_mill, work/play/everything-in-between"
    assert scrub(text) == text
