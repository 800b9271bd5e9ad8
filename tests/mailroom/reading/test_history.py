import pytest

from tests.mailroom.reading.clients import (
    BLOCK,
    CLIENTS,
    MARKER,
    ON,
    SENT,
    SENT_HTML,
    US,
    both,
    divs,
    html,
    plain,
    quoted,
    wrapped,
)
from zombiecinema.mailroom.reading import is_marker, read

FICTION = [
    "/accept",
    "/challenge Mara\nI want those keys.",
    "— Who's there?\n— Nobody.\n-- Liar.\n\n---\n\nDawn came.\n--\nThen noon.",
    "On Monday she wrote:\n> We are out of water.\n\nAm Montag schrieb sie:\n\n> Kommt nicht.",
    "The last page says:\n\n> Don't open the cellar.",
    "On 3 May 2019 at 04:12, she wrote:\n> They are inside.\n\nThat was the last of it.",
    "/character Otto\nName: Otto\nFrom: Leeds\nDate: unknown\nSubject: chemistry",
    "From: lab@example.com\nDate: 3 May 2019 04:12\nTo: all\nSubject: Run\n\nI fold the printout.",
    "The log ends on 3 May 2019 at 04:12:",
    "I bar the door.\n\nThanks, Bob",
    "I hit the button.\n\nSent from my iPhone, the last one in town.",
    "Get the android.",
    f'Why does it say "{MARKER}" up there?',
]
knowing_or_not = pytest.mark.parametrize("sent", [SENT, ""], ids=["sent known", "sent unknown"])


@knowing_or_not
@pytest.mark.parametrize("client", CLIENTS)
def test_exactly_the_new_words_are_read_whatever_the_client(client, sent):
    assert [read(CLIENTS[client](text), sent=sent).text for text in FICTION] == FICTION


@knowing_or_not
@pytest.mark.parametrize("client", CLIENTS)
def test_an_empty_reply_is_empty(client, sent):
    assert read(CLIENTS[client](""), sent=sent).text == ""


@pytest.mark.parametrize("text", [text for text in FICTION if "lab@" not in text])
def test_fiction_with_no_history_under_it_is_kept_whole(text):
    assert read(plain(text)).text == text


def test_the_original_keeps_what_was_trimmed():
    original = read(CLIENTS["gmail"]("I run.")).original
    assert all(part in original for part in ("I run.", MARKER, "generator", "Accounts"))


@knowing_or_not
def test_inline_answers_are_kept_without_the_quotes_between_them(sent):
    top, rest = quoted(SENT).split("> /accept\n")
    reply = plain(f"{ON}\n{top}\nOver my dead body.\n\n> /accept\n/accept\n{rest}\n\nI duck.")
    assert read(reply, sent=sent).text == "Over my dead body.\n\n/accept\n\nI duck."


@knowing_or_not
def test_inline_answers_survive_inside_gmails_quote_container(sent):
    reply = html(
        f'<div class="gmail_quote"><div class="gmail_attr">{ON}</div>'
        f"<blockquote>{MARKER}<br>Mara challenges you</blockquote><div>Never.</div>"
        "<blockquote>/backdown</blockquote><div>It reads:</div></div><blockquote>RUN</blockquote>"
    )
    assert read(reply, sent=sent).text == "Never.\n\nIt reads:\n\n> RUN"


def test_what_we_sent_tells_a_trimmed_quote_from_the_writers_own():
    reply = plain("> she drives off without you\n\nNo.\n\n> STAFF ONLY\n\nI go in.")
    assert read(reply, sent=SENT).text == "No.\n\n> STAFF ONLY\n\nI go in."


def test_our_words_quoted_by_the_writer_above_the_history_are_kept():
    text = "> she drives off without you\n\nShe wouldn't dare."
    assert read(CLIENTS["gmail text"](text), sent=SENT).text == text


@pytest.mark.parametrize("above", ["", "Sorry I'm late.\n\n"])
def test_a_reply_below_an_outlook_quote_is_kept(above):
    reply = plain(f"{above}{BLOCK}\n\n{wrapped(SENT)}\n/accept\nI grab the keys.")
    assert read(reply, sent=SENT).text == f"{above}/accept\nI grab the keys."


def test_answers_typed_into_an_outlook_quote_are_kept():
    edited = SENT.replace("to rise.\n", "to rise.\n\nI wedge it shut\n/accept\n")
    reply = plain(f"See my answers below.\n\n{BLOCK}\n\n{edited}")
    assert read(reply, sent=SENT).text == "See my answers below.\n\nI wedge it shut\n/accept"


def test_a_label_that_only_our_html_has_is_not_taken_for_an_answer():
    ours = SENT_HTML.replace("<table>", "<p>Tap a button</p><table>")
    assert read(html(f"I run.{divs(BLOCK)}{ours}"), sent=SENT).text == "I run."


@pytest.mark.parametrize("quote", [quoted, str])
def test_a_reply_inside_the_quote_but_above_the_marker_is_kept(quote):
    assert read(plain(f"{ON}\n" + quote(f"I stay put.\n{SENT}"))).text == "I stay put."


def test_a_reply_to_ones_own_reply_does_not_repeat_it():
    mine = "From: ines@example.com\nSent: 3 March 2026 19:00\nTo: Zombie Cinema\nSubject: Re"
    reply = plain(f"And I lock it.\n\n{mine}\n\n/accept\n\n{BLOCK}\n\n{SENT}")
    assert read(reply).text == "And I lock it."


@pytest.mark.parametrize(
    "opener",
    [
        f"Am Di., 3. März 2026 um 18:05 Uhr schrieb {US[:-1]}\n>:",
        f"Le mar. 3 mars 2026 à 18:05, {US} a écrit\n:",
        f"On Tue, 3 Mar 2026 at 18:05, {US}\nwrote:",
        f"On Tue, 3 Mar 2026 18:05:00 +0100\n{US} wrote:",
        f"{US} writes:",
        f"{US} schrieb am Di., 3. März 2026,\n18:05:",
        f"2026년 3월 3일 (화) 오후 6:05, {US}님이 작성:",
        f"---- On Tue, 03 Mar 2026 18:05:00 +0100 {US} wrote ----",
        "On Tuesday, Zombie Cinema wrote:",
        "-----Original Message-----",
        f"Saatja: {US}\nSaadetud: 3. märts 2026 18:05\nAdressaat: Ines\nTeema: Night Shift",
    ],
)
def test_an_opener_goes_and_the_line_above_it_stays(opener):
    text = "Mail me at ines@example.com before 4.3.2026 at 10:00, or else I go alone"
    assert read(plain(f"{text}\n{opener}\n{quoted(SENT)}")).text == text


@pytest.mark.parametrize("history", [f"{ON}\n{quoted(SENT)}", SENT])
def test_history_run_into_the_last_line_takes_no_words_with_it(history):
    assert read(plain(f"On Monday we ran.{history}")).text == "On Monday we ran."


@knowing_or_not
def test_a_stray_end_tag_does_not_let_history_out(sent):
    reply = html(f'<div>Go.<blockquote type="cite">{MARKER}</div>{SENT_HTML}</blockquote></div>')
    assert read(reply, sent=sent).text == "Go."


@pytest.mark.parametrize(
    "ending",
    [
        "-- \nInes Roth\nNight porter",
        "Von meinem iPhone gesendet",
        "Sent from my Samsung Galaxy smartphone.",
        "Gesendet von Outlook für Android<https://example.com/app>",
        "--\nSent from my Android device with K-9 Mail. Please excuse my brevity.",
        f"{ON}\n{quoted(SENT)}\n\nThis email is for the intended recipient alone.",
    ],
)
def test_what_the_client_appends_is_trimmed(ending):
    assert read(plain(f"I run.\n\n{ending}\n")).text == "I run."


@pytest.mark.parametrize("below", ["/accept", "\n".join(["The night went on."] * 12)])
def test_a_signature_delimiter_never_swallows_a_command_or_a_scene(below):
    assert read(plain(f"I run.\n\n-- \n{below}")).text == f"I run.\n\n--\n{below}"


def test_a_reply_typed_into_the_signature_box_is_kept():
    assert read(html(f'<div class="gmail_signature">{divs("I run.")}</div>')).text == "I run."


@pytest.mark.parametrize("markup", ["<p></p>", "<p>See the other part.</p>"])
def test_plain_text_is_read_when_the_html_says_something_else(markup):
    assert read(both("I run downstairs.", markup)).text == "I run downstairs."


def test_a_long_reply_is_kept_to_its_last_line():
    text = "\n".join(f"Line {number}." for number in range(3000))
    assert read(CLIENTS["gmail text"](text)).text == text


def test_the_marker_is_known_in_any_language_and_when_quoted():
    assert is_marker(MARKER)
    assert is_marker("> **== Zombie Cinema: über dieser Zeile antworten ==**\r\n")
    assert not is_marker("== Chapter two ==")
    assert not is_marker(f"I ignore {MARKER}")
