import base64
import os
import random
import tracemalloc
from email.message import EmailMessage
from io import BytesIO
from pathlib import Path

import pytest

from tests.mails import reply_to
from tests.table import sweep
from zombiecinema.mailroom import smtp, sorting
from zombiecinema.mailroom.models import IncomingMail
from zombiecinema.mailroom.reading import MAX_BYTES, MAX_DEPTH, Limit, read
from zombiecinema.mailroom.slimming import LARGEST_MESSAGE, slim

SHARED = Path(__file__).resolve().parents[3] / "shared"
NESTING = b"Content-Type: multipart/mixed; boundary=%d\n\n--%d\n"
LINE = b"QUJD" * 19 + b"\n"


def with_photo(message, size):
    """The message with a photo, at most `size` bytes in all."""
    message.add_attachment(b"PHOTO!", "image", "jpeg", filename="IMG_1.jpg")
    raw = message.as_bytes()
    lines = (size - len(raw)) // len(LINE)
    return raw.replace(base64.b64encode(b"PHOTO!") + b"\n", LINE * lines)


def note(text="I run."):
    message = EmailMessage()
    message["From"] = "ann@example.com"
    message.set_content(text)
    return message


def test_the_words_beside_a_photo_are_posted_and_the_photo_is_not_stored(scene):
    assert sorting.admit(with_photo(reply_to(scene.last(2), "I run."), LARGEST_MESSAGE))
    sweep()
    assert (scene.posts[-1], "Attachments" in scene.read(2)) == ((2, "story", "I run."), True)
    assert len(IncomingMail.objects.latest("pk").raw) < 20_000


def test_a_message_over_the_limit_is_answered(scene):
    sorting.admit(with_photo(reply_to(scene.last(2), "I run."), LARGEST_MESSAGE + 100))
    sweep()
    assert (len(scene.posts), "too large" in scene.read(2)) == (1, True)


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n", b""])
def test_memory_does_not_grow_with_the_photo(line_end):
    raw = with_photo(note(), 20 * 2**20).replace(LINE + b"Q", LINE[:-1] + line_end + b"Q")
    stream = BytesIO(raw)
    tracemalloc.start()
    slimmed = slim(stream)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (read(slimmed.raw).text, peak < 2**21) == ("I run.", True)


def test_words_on_both_sides_of_a_photo_and_in_no_enclosed_file_are_kept():
    message, enclosed = note("Before."), note("Enclosed.")
    enclosed.add_attachment(os.urandom(300_000), "image", "png")
    message.add_attachment(os.urandom(300_000), "image", "jpeg", disposition="inline")
    message.add_attachment("After.", disposition="inline")
    message.add_attachment("log\n" * 100_000, filename="log.txt", disposition="inline")
    message.add_attachment(enclosed)
    raw = message.as_bytes()
    slimmed, whole = slim(BytesIO(raw)).raw, read(raw)
    assert (read(slimmed), len(slimmed) < 2000) == (whole, True)
    assert (whole.text, len(whole.attachments)) == ("Before.\n\nAfter.", 3)


@pytest.mark.parametrize("encoding", ["base64", "quoted-printable", "8bit"])
def test_a_photo_pasted_into_html_is_dropped(encoding):
    picture = "\n".join(["QUJD" * 19] * 160_000)
    message = note()
    html = f'<p>Zoë runs.</p><img src="data:image/jpeg;base64,{picture}"><p>Bob = <b>slow</b></p>'
    message.set_content(html, subtype="html", cte=encoding)
    slimmed = slim(BytesIO(message.as_bytes())).raw
    assert (read(slimmed).text, len(slimmed) < 1000) == ("Zoë runs.\n\nBob = **slow**", True)


@pytest.mark.parametrize(
    ("raw", "limit"),
    [
        (lambda: NESTING % (0, 0) + (b"a: b\n" * 5000 + b"\n--0\n") * 50, Limit.PARTS),
        (lambda: b"From: a@b\n\n" + b"a" * MAX_BYTES, Limit.SIZE),
        (lambda: b"Content-Type: multipart/mixed; boundary=b\n\n" + b"--b\n" * 9999, Limit.PARTS),
        (
            lambda: b"".join(NESTING % (n, n) for n in range(9 * MAX_DEPTH)),
            Limit.DEPTH,
        ),
    ],
)
def test_slimming_ends_at_a_limit(raw, limit):
    assert slim(BytesIO(raw())).over is limit


def test_real_mail_reads_the_same_without_its_attachments():
    files = sorted(SHARED.rglob("*.eml"))
    if not files:
        pytest.skip("the mail corpus is not beside this checkout")
    for file in files:
        raw = file.read_bytes()
        assert read(slim(BytesIO(raw)).raw) == read(raw), file.name


def test_the_listener_finds_a_messages_dots_and_end_however_the_wire_cuts_it():
    dice = random.Random(11)
    for _ in range(500):
        lines = dice.choices([b"", b".", b"..", b".a", b"a.", b"a\n.", b"\r"], k=dice.randrange(6))
        wire = b"".join(b"." * line.startswith(b".") + line + b"\r\n" for line in lines)
        wire += b".\r\nQUIT\r\n"
        upload, rest = smtp.Upload(BytesIO()), b""
        while not upload.done.is_set():
            cut = dice.randint(1, 6)
            rest, wire = upload.feed(wire[:cut]), wire[cut:]
        assert upload.file.getvalue()[2:] == b"".join(line + b"\r\n" for line in lines)
        assert rest + wire == b"QUIT\r\n"
