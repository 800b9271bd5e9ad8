"""Nothing that a player wrote is cut. All samples are model-written."""

import pytest

from tests.mailroom.reading.clients import (
    BLOCK,
    CLIENTS,
    MARKER,
    ON,
    SENT,
    SENT_HTML,
    US,
    divs,
    html,
    plain,
    quoted,
)
from zombiecinema.mailroom.reading import Writer, read
from zombiecinema.mailroom.reading.marker import PREVIEW

STORY = "Bo wedges the door with a mop."
WRITER = Writer(names=("Ines Roth",), characters=("Bo", "Ada Vale", "Mara"))
FICTION = [
    "Only one of them is left.\n\nBo",
    "She knows who is behind the door.\n\nAda.",
    "He turns round. It is Ines.",
    "The tag on the body has one word on it:\n\nInes",
    "Ines takes the torch. One name is left on the list.\n\nInes",
    "Who opened the gate?\nInes?",
    '"Take the keys," he says. "Thanks, Ines"',
    '"Cheers, Ines."',
    "„Danke, Ines“",
    "He lifts the bottle.\n\nCheers!",
    "She waves from the ferry.\n\nGoodbye.",
    "Bo hands her the last tin.\n\nThanks, Ada",
    "Bo lifts his glass.\n\nCheers, Bo",
    "He did his best",
    "It is for the best, Mara",
    "She sends her regards.",
    "Er hebt die Hand zum Gruß",
    "Sie winkt. Ein letzter Gruß",
    "Bo unfolds the note.\n\nGone north. Don't follow.\n\nLove,\nMum",
    "Dear Ada,\n\nthe cellar is not safe.\n\nKind regards,\nDr Holm",
    "Auf dem Tisch liegt ein Zettel.\n\nBin im Keller.\n\nViele Grüße\nOma",
    "Liebe Ada,\n\nich komme nicht zurück.\n\nDein Klaus",
    "The memo is still in the tray.\n\nAll staff stay inside.\n\nRegards\nDr Holm\n"
    "Head of Research\nHolm Labs Ltd\nTel 020 5550 0199",
    "It is painted on the van.\n\nHOLM PEST CONTROL\n12 Mill Road\n020 5550 0199",
    "Auf dem Kühlschrank klebt etwas.\n\nBin im Keller.\nLG Mama",
    "Bo opens the laptop.\n\nHi team,\nthe lab is closed.\nRegards,\nHolm",
    "Pinned to the fridge\n\nBack by six.\nBest,\nDad",
    "Bo runs.\n--\nIm Keller",
    "Bo runs.\n--\nHead of Security Holm locks the gate",
    "Von meinem Vater gesendet",
    "Bo dials.\n\n020 5550 0199",
    "Bo dials 020 5550 0199",
    "Ada ruft an: 030 5550199. Niemand hebt ab.",
    "The radio repeats one address.\n\nwww.example.com/shelter",
    "Bo runs.\n--\nMorning.",
    "Bo runs.\n--\nTHE END",
    "Bo runs.\n--\nDay Two\n\nThe van is empty.",
    "Bo runs.\n--\nAda",
    "bo runs\n--\nlater the van is empty",
    "bo runs\n--\nada follows",
    "Ada rennt.\n--\nAm nächsten Morgen",
    "Bo runs.\n--\nHe dials 020 5550 0199 and waits.\nNobody answers.",
    "Bo runs.\n\n---\n\nLeeds, 4 January",
    "BO\nGet down!\n\nADA\nWhy?",
    "— Wer da?\n— Ines",
    "The screen reads:\n\nThis message is confidential and intended only for the addressee.",
    "This message will be my last. Tell nobody.",
    "This is confidential, the colonel says, and any disclosure is prohibited.",
    "We burn the paper before the printer wakes them.",
    "Her last text is two words long.\n\nSent from my iPhone\n\nBo drops the phone.",
    "Sent from the front.",
    "Sent by fire",
    "[Image: a burning town]\n\n[Cut to black]",
    "/character Dr Holm\nHead of Research\nHolm Labs Ltd",
    "Ines Park\nSenior engineer",
    "/character\nInes",
    "Bo reads the list.\n\n- Ada\n- Mara\n- Ines",
    "Bo finds a mail.\n\nFrom: Dr Holm <holm@example.net>\nDate: Mon, 4 Jan 2027 at 03:12\n"
    "Subject: Ward 9\nTo: staff@example.net\n\nBurn the samples.\n\nHe does not.",
    "Ada liest.\n\n-----Ursprüngliche Nachricht-----\nVon: Holm <holm@example.net>\n"
    "Gesendet: Montag, 4. Januar 2027 03:12\nAn: Alle\nBetreff: Station 9\n\nVerbrennt alles.",
    "Bo scrolls.\n\nOn Mon, 4 Jan 2027 at 03:12, Dr Holm <holm@example.net> wrote:\n> Burn them.",
    "Bo scrolls.\n\nAm 04.01.2027 um 03:12 schrieb Dr. Holm:\n> Verbrennt alles.\n\nHe does not.",
]
knowing_or_not = pytest.mark.parametrize(
    "known", [{"sent": SENT, "writer": WRITER}, {}], ids=["in a film", "on its own"]
)


@knowing_or_not
@pytest.mark.parametrize("text", FICTION, ids=lambda text: text[-40:])
def test_fiction_is_kept_whole(text, known):
    if not known and text.endswith("--\nAda"):
        text = f"Ada hides. {text}"  # Without the cast, only the story shows whose name it is.
    typed = text.replace("\n--\n", "\n-- \n")
    signed = f"{typed}\n\nCheers,\nInes\n\nInes Roth\nExample Ltd\nTel +44 20 5550 0100"
    forms = (plain(typed), html(divs(typed)), CLIENTS["outlook text"](typed), plain(signed))
    readings = [read(raw, **known) for raw in forms]
    assert [(each.text, each.trimmed) for each in readings] == [(text, "")] * len(forms)


def test_a_character_may_have_the_writers_name():
    writer = Writer(characters=("Ines",))
    text = "One of them is left.\n\nInes"
    assert read(plain(text), writer=writer).text == text
    assert read(plain(f"{STORY}\n\nGruß, Ines"), writer=writer).text == STORY


@pytest.mark.parametrize(
    "box",
    [
        "Then the lift opens.\nInes Roth",
        "Ines Roth\nThen the lift opens.",
        "Then the lift opens.",
        "Then the lift opens.\n\nInes Roth\nTel 020 5550 0100",
        "Ines Roth\nTel 020 5550 0100\n\nThen the lift opens.",
    ],
)
@pytest.mark.parametrize("name", ["gmail_signature", "moz-signature", "Signature"])
def test_story_typed_into_the_signature_box_is_kept(name, box):
    text = read(html(f'<div>Bo waits.</div><div class="{name}">{divs(box)}</div>')).text
    assert text.split() == ["Bo", "waits.", "Then", "the", "lift", "opens."]


@knowing_or_not
@pytest.mark.parametrize(
    "history",
    [
        f"{ON}\n" + quoted(f"{STORY}\n\n{SENT}"),
        quoted(f"{STORY}\n\n{SENT}"),
        f"{BLOCK}\n\n{STORY}\n\n{SENT}",
        f"{ON}\n" + quoted(f"{STORY}\n\nYour move: answer Mara\n\n{SENT}"),
    ],
)
def test_story_typed_into_the_quote_above_the_marker_is_kept(history, known):
    assert read(plain(f"My bit:\n\n{history}"), **known).text == f"My bit:\n\n{STORY}"


@pytest.mark.parametrize(
    ("ours", "edited"),
    [
        ("/backdown\n", f"/backdown\n\n{STORY}\n"),
        ("without you.", f"without you. {STORY}"),
        ("night-shift\n", f"night-shift\n\n{STORY}\n"),
    ],
)
def test_story_typed_into_the_quote_below_the_marker_is_kept(ours, edited):
    raw = plain(f"My bit:\n\n{ON}\n{quoted(SENT.replace(ours, edited))}")
    assert read(raw, sent=SENT).text == f"My bit:\n\n{STORY}"


@knowing_or_not
def test_a_quotation_made_with_the_clients_button_is_kept(known):
    raw = html('<div>The wall says</div><blockquote type="cite">They hear you.</blockquote>')
    assert read(raw, **known).text == "The wall says\n\n> They hear you."


@knowing_or_not
@pytest.mark.parametrize(
    "inserted",
    [
        "CAUTION: This email originated from outside of the organization. Do not click links.",
        "ACHTUNG: Diese E-Mail stammt von einem externen Absender.",
        "You don't often get email from play@example.com. Learn why this is important",
        "[EXTERNAL]",
        "Your move: Mara challenges you",
        "**Du bist dran: Mara fordert dich heraus**",
        "No move needed: Mara\nand Bo are fighting",
    ],
)
def test_a_gateways_warning_and_our_preview_are_not_the_writers(inserted, known):
    ours = f"{inserted}\n\n{SENT}"
    if known.get("sent") and PREVIEW.match(inserted.replace("\n", " ")):
        known = known | {"sent": ours}
    forms = [
        plain(f"{STORY}\n\n{ON}\n{quoted(ours)}"),
        plain(f"{STORY}\n\n{BLOCK}\n\n{ours}"),
        html(f"{divs(STORY)}{divs(BLOCK)}{divs(inserted)}{SENT_HTML}"),
    ]
    assert [read(raw, **known).text for raw in forms] == [STORY] * len(forms)


@knowing_or_not
@pytest.mark.parametrize(
    "attribution",
    [
        f"On Fri, 25 Dec 2026 15:12:15 +0000 {US} wrote",
        f"On Fri, 25 Dec 2026 15:12:15 +0000\n{US} wrote",
        "On 25 Dec 2026, Zombie Cinema wrote",
        "Am 25.12.2026 um 15:12 schrieb Zombie Cinema",
        f"Am 25.12.26, 15:12 schrieb {US}",
        f"{US} hat am 25.12.2026 15:12 CET geschrieben",
        "25 Dec 2026 15:12:15 Zombie Cinema <play@example.com>",
        "Zombie Cinema schrieb am 25.12.2026 15:12 (GMT +01:00)",
        "Zombie Cinema wrote",
    ],
)
@pytest.mark.parametrize("quote", [quoted, str])
def test_an_attribution_goes_even_without_its_colon(attribution, quote, known):
    assert read(plain(f"{STORY}\n\n{attribution}\n\n{quote(SENT)}"), **known).text == STORY


def test_a_line_like_our_preview_stays_when_no_marker_follows():
    text = "Your move: he says it with a grin."
    assert read(plain(f"{text}\n\n{ON}\n> {MARKER}")).text == text
