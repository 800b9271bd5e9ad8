"""Real mail from other projects' test sets, which is kept beside the repository, not in it."""

import json
from pathlib import Path

import pytest

from zombiecinema.mailroom.reading import lines, openers, read

CORPUS = Path(__file__).resolve().parents[3].parent / "shared" / "mail-corpus"
MOST_WITH_LEFTOVERS = 1

pytestmark = pytest.mark.skipif(not CORPUS.is_dir(), reason="../shared/mail-corpus is absent")


def collapsed(text):
    return " ".join(text.split())


def answered_mail(raw, expected):
    """The mail that a message quotes, which production would have in its outbox."""
    body = lines.from_text(read(raw).original)
    quoted = [line for line in body if line.depth]
    if not quoted:
        quoted = body[next((opener.end for opener in openers.find(body)), len(body)) :]
    kept = [collapsed(phrase) for phrase in expected["keep"]]
    return "\n".join(line.text for line in quoted if collapsed(line.source) not in kept)


@pytest.fixture(scope="module", params=["sent unknown", "sent known"])
def cases(request):
    found = []
    for path in sorted(CORPUS.glob("*/expect.json")):
        expected, raw = json.loads(path.read_bytes()), path.with_name("message.eml").read_bytes()
        sent = answered_mail(raw, expected) if request.param == "sent known" else ""
        found.append((path.parent.name, expected, read(raw, sent=sent)))
    assert found
    return found


def test_every_message_is_of_the_expected_kind(cases):
    assert [name for name, expected, reading in cases if reading.kind != expected["kind"]] == []


def test_no_reply_loses_words(cases):
    lost = [
        (name, phrase)
        for name, expected, reading in cases
        for phrase in expected["keep"]
        if collapsed(phrase) not in collapsed(reading.text)
    ]
    assert lost == []


def test_nearly_every_reply_is_free_of_history(cases):
    with_leftovers = [
        name
        for name, expected, reading in cases
        if any(collapsed(phrase) in collapsed(reading.text) for phrase in expected["drop"])
    ]
    assert len(with_leftovers) <= MOST_WITH_LEFTOVERS, with_leftovers
