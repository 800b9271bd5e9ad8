from contextlib import suppress
from dataclasses import astuple

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.mailroom.reading.clients import BLOCK, CLIENTS, MARKER, ON, SENT, html, plain
from zombiecinema.mailroom.reading import Unreadable, read

quick = settings(
    max_examples=150,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
knowledge = st.sampled_from([SENT, ""])
clients = st.sampled_from(list(CLIENTS.values()))

HEADER_PIECES = [
    *("\nFrom: ", "\nSubject: ", "\nDate: ", "\nMessage-ID: ", "\nContent-Type: ", "\n\n", "\n--b"),
    *("\nContent-Transfer-Encoding: base64", "\nContent-Disposition: attachment; filename*="),
    *("multipart/mixed; boundary=b", "multipart/alternative; boundary=b", "message/rfc822"),
    *("text/html; charset=", "message/delivery-status", "mailer-daemon@example.com", "utf-7"),
    *(
        "=?utf-7?q?+2AA-?=",
        "=?utf-16?b?ANg=?=",
        "utf-8''%00%ED%A0%80",
        "3 Mar 2026 1:02 +",
        *'"<(,:',
    ),
]
BODY_PIECES = [
    MARKER,
    ON,
    BLOCK,
    SENT,
    "\n",
    "\n\n",
    "\n> ",
    "\n-- \n",
    "/accept",
    "word " * 14,
    ":",
]
BODY_PIECES += ["<blockquote>", "</blockquote>", "<li>", "<pre>", "<b>", "<br>", "<!--", "&#xD800;"]
BODY_PIECES += ['<div class="gmail_signature">', '<div id="divRplyFwdMsg">', "</div>", "\0", "&#0;"]
FICTION_PIECES = [
    "rain",
    "She wrote:",
    "—",
    "---",
    "Name: Otto",
    "From: Leeds",
    "/accept",
    "Thanks,",
]
FICTION_PIECES += ["On Monday", "at 10:30", "Tür", "\n", "\n", "\n\n", "the long corridor " * 3]


def mixtures(pieces):
    return st.lists(st.sampled_from(pieces) | st.text(max_size=3), max_size=25).map("".join)


def strings(value):
    if isinstance(value, tuple):
        return "".join(map(strings, value))
    return value if isinstance(value, str) else ""


def assert_storable(raw, sent=""):
    with suppress(Unreadable):
        assert b"\0" not in strings(astuple(read(raw, sent=sent))).encode()


@quick
@given(mixtures(HEADER_PIECES), st.binary(max_size=40))
def test_any_headers_give_storable_text(head, tail):
    assert_storable(head.lstrip().encode() + tail)


@quick
@given(st.sampled_from([plain, html]), mixtures(BODY_PIECES), knowledge)
def test_any_body_gives_storable_text(build, body, sent):
    assert_storable(build(body), sent)


@quick
@given(clients, st.integers(0, 1500), st.integers(0, 200), st.binary(max_size=10), knowledge)
def test_a_damaged_reply_gives_storable_text(client, start, length, damage, sent):
    raw = client("I run.")
    assert_storable(raw[:start] + damage + raw[start + length :], sent)


@quick
@given(clients, st.lists(st.sampled_from(FICTION_PIECES), max_size=25), knowledge)
def test_no_word_is_lost_and_none_is_added(client, pieces, sent):
    text = " ".join([*pieces, "End."])
    assert read(client(text), sent=sent).text.split() == text.split()
