import base64
from datetime import timedelta
from email.message import EmailMessage

import pytest

from zombiecinema.mailroom.reading import (
    MAX_BYTES,
    MAX_DEPTH,
    MAX_PARTS,
    Limit,
    Unreadable,
    limits,
    read,
)

GERMAN = "Die Tür ächzt – „Schließ ab!“"
RUSSIAN = "Мы закрыли дверь и стали ждать, пока на улице снова не станет тихо."


def with_header(field: str) -> bytes:
    return f"{field}\r\n\r\nHello".encode()


@pytest.mark.parametrize(
    ("text", "actual", "declared"),
    [
        (GERMAN, "utf-8", ""),
        (GERMAN, "utf-8", "iso-8859-1"),
        (GERMAN, "utf-8", "us-ascii"),
        (GERMAN, "utf-8", "punycode"),
        (GERMAN, "cp1252", ""),
        (GERMAN, "cp1252", "utf-8"),
        (GERMAN, "cp1252", "iso-8859-1"),
        (GERMAN, "cp1252", "no-such-charset"),
        (GERMAN, "utf-16", "utf-16"),
        (GERMAN, "utf-16-be", "utf-16be"),
        (GERMAN, "utf-7", "utf-7"),
        ("5 €", "iso8859-15", "ISO-8859-15"),
        (RUSSIAN, "koi8-r", "KOI8-R"),
        (RUSSIAN, "cp1251", "windows-1251"),
        (RUSSIAN, "utf-8", "koi8-r"),
        (GERMAN, "cp1252", "us-ascii"),
        ("Tür", "cp850", "ibm850"),
        ("ปิดประตู", "cp874", "windows-874"),
        ("סגור את הדלת", "iso8859-8", "iso-8859-8-i"),
        ("扉を閉めて", "iso2022-jp", ""),
        ("扉を閉めて", "shift-jis", "Shift_JIS"),
        ("문을 닫아", "cp949", "ks_c_5601-1987"),
    ],
)
def test_text_is_decoded_however_its_charset_is_declared(text, actual, declared):
    head = f'Content-Type: text/plain; charset="{declared}"\nContent-Transfer-Encoding: BASE64\n\n'
    assert read(head.encode() + base64.encodebytes(text.encode(actual))).text == text


@pytest.mark.parametrize("text", [GERMAN, "He said “no”."])
def test_one_stray_byte_does_not_spoil_utf8(text):
    assert read(b"\n" + text.encode() + b" caf\xe9\x00").text == text + " café"


def test_html_may_declare_its_own_charset():
    page = f'<meta charset="koi8-r"><p>{RUSSIAN}'.encode("koi8-r")
    assert read(b"Content-Type: text/html\n\n" + page).text == RUSSIAN


@pytest.mark.parametrize(
    ("encoding", "body"),
    [
        ("quoted-printable", b"Die T=C3=\r\n=BCr f=C3=A4= \r\nllt"),
        ("base64", b"RGllIFTDvHIgZsOkbGx0"),
        ("base64", b"RGllIA==\r\nVMO8cg==IGbDpGxsdA"),
        ("base64 ", b"RGllIFTDvHIg\r\nZsOkbGx0"),
        ("8bit", "Die Tür fällt".encode()),
    ],
)
def test_sloppy_transfer_encodings_lose_nothing(encoding, body):
    head = f"Content-Transfer-Encoding: {encoding}\r\n\r\n".encode()
    assert read(head + body).text == "Die Tür fällt"


def test_text_on_both_sides_of_a_picture_is_read_and_files_are_named():
    message = EmailMessage()
    message.set_content("Before.")
    message.add_attachment(b"x", "image", "png", filename="Tür.png", disposition="inline")
    message.add_attachment("After.", disposition="inline")
    message.add_attachment("Not this.", filename="notes.txt")
    message.add_attachment(b"x", "application", "pgp-signature", filename="signature.asc")
    reading = read(message.as_bytes())
    assert (reading.text, reading.attachments) == ("Before.\n\nAfter.", ("Tür.png", "notes.txt"))


@pytest.mark.parametrize("body", [b"--b\n\nStill here", b"Still here"])
def test_a_broken_multipart_keeps_its_words(body):
    assert read(b"Content-Type: multipart/mixed; boundary=b\n\n" + body).text == "Still here"


@pytest.mark.parametrize(
    ("field", "name", "address"),
    [
        ('From: "Roth, Ines" <Ines@Example.com>', "Roth, Ines", "ines@example.com"),
        ("From: =?utf-8?q?J=C3?=\r\n =?utf-8?q?=B6rg?= <j@example.com>", "Jörg", "j@example.com"),
        ('From: "a@example.com" <b@example.com>', "a@example.com", "b@example.com"),
        ("From: a@example.com <a@example.com>", "a@example.com", "a@example.com"),
        ("From: Jane (home, work) <j@example.com>", "Jane (home, work)", "j@example.com"),
        ("From: Roth, Ines <i@example.com>", "Roth, Ines", "i@example.com"),
        ("From: Ines [Sales]: Roth <i@example.com>", "Ines [Sales]: Roth", "i@example.com"),
        ("From: Jörg <j@example.com>", "Jörg", "j@example.com"),
        ("From: i@example.com (Ines Roth)", "Ines Roth", "i@example.com"),
        ('From: "A <a@example.com>" <b@example.com>', "A <a@example.com>", "b@example.com"),
        ("From: a@example.com, Bo <b@example.com>", "", ""),
        ("From: Al <a@example.com> Bo <b@example.com>", "", ""),
        ("From: a@example.com, b@example.com", "", ""),
        ("From: a@example.com\r\nFrom: b@example.com", "", ""),
        ("From: " + "(" * 3000, "", ""),
        ("To: a@example.com", "", ""),
    ],
    ids=lambda value: value[:30],
)
def test_the_sender_is_the_one_mailbox_in_from(field, name, address):
    reading = read(with_header(field))
    assert (reading.sender_name, reading.sender) == (name, address)


def test_a_subject_is_one_line():
    assert read(with_header("Subject: Re: =?utf-8?q?a=0D=0ABcc:_b=00?=")).subject == "Re: a Bcc: b"


@pytest.mark.parametrize(
    ("value", "safe"),
    [
        ("\r\n <a.1@example.com>", "<a.1@example.com>"),
        ("<a\rBcc: b@example.com>", ""),
        ("<=?utf-8?q?=0A?=@example.com>", ""),
        ("<ü@example.com>", ""),
    ],
)
def test_a_message_id_is_given_only_if_it_is_safe_in_a_header(value, safe):
    assert read(with_header(f"Message-Id: {value}")).message_id == safe


@pytest.mark.parametrize(
    ("zone", "hours"),
    [("+0530", 5.5), ("-0800 (PST)", -8), ("GMT", 0), ("-0000", None), ("+9900", None), ("", None)],
)
def test_the_utc_offset_comes_from_the_date(zone, hours):
    offset = read(with_header(f"Date: Tue, 3 Mar 2026 18:05:00 {zone}")).utc_offset
    assert offset == (None if hours is None else timedelta(hours=hours))


def nested(depth: int) -> bytes:
    levels = (
        b"Content-Type: multipart/mixed; boundary=%d\n\n--%d\n" % (n, n) for n in range(depth)
    )
    return b"".join(levels) + b"\nword"


def in_parts(count: int) -> bytes:
    return b"Content-Type: multipart/mixed; boundary=b\n\n" + b"--b\n\nword\n" * count + b"--b--"


def of_size(size: int) -> bytes:
    return b"Content-Type: image/png\n\n".ljust(size, b"x")


@pytest.mark.parametrize(
    ("build", "most", "limit"),
    [
        (of_size, MAX_BYTES, Limit.SIZE),
        (nested, MAX_DEPTH, Limit.DEPTH),
        (in_parts, MAX_PARTS, Limit.PARTS),
    ],
)
def test_a_message_is_read_at_a_limit_and_refused_beyond_it(build, most, limit):
    assert read(build(most)).kind == "reply"
    with pytest.raises(Unreadable) as refusal:
        read(build(most + 1))
    assert refusal.value.limit is limit


def test_text_is_read_up_to_its_limits_and_plain_text_stands_in_for_html_beyond_them():
    def both(text, markup):
        message = EmailMessage()
        message.set_content(text)
        message.add_alternative(markup, subtype="html")
        return message.as_bytes()

    tags = "<i>\n" * (limits.MAX_LINES_AND_TAGS // 2 + 1)
    assert read(both("I run.", f"I run.{tags}")).text == "I run."
    assert len(read(b"\n" + b"a" * limits.MAX_CHARACTERS).text) == limits.MAX_CHARACTERS
    for raw in [
        both("Please view this message as HTML.", f"I run.{tags}"),
        b"\n" + b"a" * (limits.MAX_CHARACTERS + 1),
        b"\n" + b"a\n" * (limits.MAX_LINES_AND_TAGS + 1),
        b"Content-Type: image/png\n" + b"\r" * (limits.MAX_RAW_LINES + 1),
        b"Subject: " + b"a" * limits.MAX_HEADER_BYTES,
    ]:
        with pytest.raises(Unreadable, match="size"):
            read(raw)
