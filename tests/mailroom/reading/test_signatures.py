"""Whatever follows a player's words is cut. All samples are model-written."""

import pytest

from tests.mailroom.reading.clients import CLIENTS, ON, SENT, divs, html, plain, quoted, wrapped
from zombiecinema.mailroom.reading import Writer, read
from zombiecinema.mailroom.reading.endings import with_newest

STORY = "Bo wedges the door with a mop."
CARD = "Ines Roth\nHead of Claims\nExample Ltd\nTel +44 20 5550 0100"
LEGAL = (
    "This e-mail and any attachments are confidential and may be privileged. If you are not the "
    "intended recipient, please notify the sender and delete it."
)
GERMAN_LEGAL = (
    "Diese E-Mail enthält vertrauliche und/oder rechtlich geschützte Informationen. Wenn Sie nicht "
    "der richtige Adressat sind oder diese E-Mail irrtümlich erhalten haben, informieren Sie bitte "
    "sofort den Absender. Das unerlaubte Kopieren sowie die unbefugte Weitergabe sind untersagt."
)
SIGN_OFFS = [
    *("Ines", "ines", "Ines Roth", "- Ines", "—Ines", "~Ines", "/Ines", "IR", "I.", "-I", "Ines x"),
    *("Cheers, Ines", "Cheers,\nInes", "cheers ines", "Cheers!\nInes", "Best,\n\nInes Roth"),
    *("Best, I.", "Thanks, Ines", "Thanks!\nInes", "Many thanks and best wishes,\nInes"),
    *("Kind regards\nDr. Ines Roth", "Love,\nInes", "Talk soon, Ines :)", "Take care,\nInes"),
    *("Gruß, Ines", "Gruss Ines", "LG Ines", "lg, ines", "VG\nInes", "MfG I. Roth", "LG I"),
    *("Viele Grüße\nInes", "Liebe Grüße aus Bonn,\nInes", "Danke und Gruß\nInes", "Eure Ines"),
    *("Mit freundlichen Grüßen / Kind regards\n\ni. A. Ines Roth", "Bis bald!\nInes"),
    *("Viele Grüße\neure Ines", "Herzliche Grüße, Ines.", "Schöne Grüße von Ines"),
    *("All best,\nInes", "Respectfully,\nInes Roth", "Cordialement,\nInes", "Bis denne, Ines"),
    "Liebi Grüess\nInes",
]
SIGNATURES = [
    "Viele Gru\u0308ße\nInes",
    "Beste Grüße und einen schönen Abend\nInes",
    "Mit freundlichen Grüßen\nIm Auftrag\n\nInes Roth\nStadt Musterstadt\nTelefon 030 555-0100",
    f"{CARD}\nExample Ltd is registered in England No. 01234567.",
    "Ines Roth\nI do not expect a reply outside your working hours.\nTel 0113 555 0100",
    "Beispiel GmbH, Amtsgericht Musterstadt HRB 0000",
    CARD,
    *(f"{rule}\n{CARD}" for rule in ("-- ", "--", "---", "______________", "—", "* * *")),
    f"Cheers,\nInes\n\n-- \n{CARD}",
    f"Best regards,\n\n{CARD}\n\n{LEGAL}",
    f"{CARD}\n\nPlease consider the environment before printing this email.\n\n{LEGAL}",
    f"{CARD}\nMy working days are Monday to Thursday.\nFollow us on LinkedIn",
    "Ines Roth | Head of Claims | Example Ltd | +44 20 5550 0100",
    "Ines Roth (she/her)\nSenior Analyst\nExample University",
    "Ines Roth, PhD\nNight Shift Lab\n\nm: 07700 900123\nw: example.com",
    "*Ines Roth*\n*Head of Claims*\nT 020 5550 0100 • ines@example.com<mailto:ines@example.com>",
    "INES ROTH\nEXAMPLE LTD\n1 Sample Road\nLeeds LS1 4AB",
    "Roth, Ines\nEinkauf\nTelefon: 030 / 555 01 00",
    "Example Ltd\nClaims Department\nines@example.com",
    "Ines Roth\n0171 5550100",
    "Mit freundlichen Grüßen\n\nInes Roth\nLeitung Einkauf\n\nBeispiel GmbH\nMusterweg 1\n"
    "12345 Musterstadt\n\nTel. +49 (0)30 555 01-00\nFax +49 30 5550101\nwww.example.com\n\n"
    "Sitz der Gesellschaft: Musterstadt\nAmtsgericht Musterstadt HRB 0000\n"
    "Geschäftsführer: Alex Beispiel, Dr. Kim Muster\nUSt-IdNr. DE000000000\n\n"
    f"Informationen zum Datenschutz finden Sie unter www.example.com/daten.\n\n{GERMAN_LEGAL}",
    f"LG Ines\n\nVon meinem iPhone gesendet\n\n{GERMAN_LEGAL}",
    f"Sent from my iPhone\n\n{CARD}",
    f"{CARD}\n[image: Example logo]\n[cid:image001.png@01DA0000.00000000]",
]
NOTICES = [
    "Hinweis: Diese E-Mail kann vertrauliche Informationen enthalten.",
    LEGAL,
    wrapped(LEGAL),
    wrapped(GERMAN_LEGAL),
    f"________________________________\n{GERMAN_LEGAL}\n\n{LEGAL}",
    f"CONFIDENTIALITY NOTICE: {LEGAL}",
    f"DISCLAIMER\n{LEGAL}",
    f"*** Wichtiger Hinweis ***\n\n{GERMAN_LEGAL}",
    f"{LEGAL}\n\nAny views are those of the author. We accept no liability for viruses.",
    "The information in this message is confidential and intended only for the addressee.",
    "Der Inhalt dieser E-Mail ist vertraulich und nur für den bezeichneten Adressaten bestimmt.",
    "-- \nThis email has been checked for viruses by Avast antivirus software.\nwww.avast.com",
    "Diese E-Mail wurde von AVG auf Viren geprüft.\nhttp://www.avg.com",
    "The information transmitted is intended only for its addressee, and may be confidential.",
    "Virus-free.www.avg.com",
    "Bitte denken Sie an die Umwelt, bevor Sie diese E-Mail ausdrucken.",
]
TAGLINES = [
    "Sent from my Nexus 5",
    "Sent from my HUAWEI P30 on Three",
    "Typed with thumbs",
    "Sicher versendet mit Proton Mail.",
    "Von meinem Huawei-Telefon gesendet",
    "Sent from my iPad",
    "Sent from my phone",
    "Sent from my mobile, please excuse any typos.",
    "Sent from my iPhone - apologies for brevity",
    "Sent from my Verizon, Samsung Galaxy smartphone",
    "Sent via the Samsung Galaxy S22 5G, an AT&T 5G smartphone",
    "Sent from my Huawei phone",
    "Sent from my Google Pixel 8 Pro",
    "Sent from Yahoo Mail for iPhone",
    "Sent from AOL on Android",
    "Sent from Mail<https://example.com/mail> for Windows",
    "Sent from Outlook for iOS<https://example.com/app>",
    "Sent from Gmail Mobile",
    "Sent from Proton Mail Android",
    "Sent with [Proton Mail](https://example.com/) secure email.",
    "Sent via Superhuman",
    "Sent with Spark",
    "Sent using Zoho Mail",
    "Get BlueMail for Android",
    "Yahoo Mail: Search, Organize, Conquer",
    "Yahoo Mail: Suchen, organisieren, erobern",
    "Von meinem/meiner Galaxy gesendet",
    "Von meinem Samsung Galaxy Smartphone gesendet.",
    "Von meinem Xiaomi gesendet",
    "Von Outlook für iOS gesendet",
    "Vom Handy gesendet",
    "Von unterwegs gesendet",
    "Gesendet mit der GMX Mail App",
    "Gesendet mit der mobilen Mail App",
    "Gesendet mit der Telekom Mail App",
    "Gesendet von Yahoo Mail auf Android",
    "Gesendet von Mail für Windows 10",
    "Holen Sie sich Outlook für Android",
    "Outlook für iOS beziehen",
    "--\nDiese Nachricht wurde von meinem Android Mobiltelefon mit WEB.DE Mail gesendet.",
    "-- \nDiese Nachricht wurde von meinem Android-Gerät mit K-9 Mail gesendet.",
]
FORMS = {
    "plain": lambda text: plain(f"{text}\n\n{ON}\n{quoted(SENT)}"),
    "html": lambda text: html(divs(text)),
}


def text_and_trimmed(raw, **known):
    reading = read(raw, **known)
    return reading.text, reading.trimmed


@pytest.mark.parametrize(
    "ending", SIGN_OFFS + SIGNATURES + NOTICES + TAGLINES, ids=lambda e: e[:40]
)
def test_an_ending_is_cut_for_sure(ending):
    for words in (STORY, "yes", "/accept", "Busy today, will write tonight!"):
        for gap in ("\n", "\n\n"):
            assert text_and_trimmed(FORMS["plain"](words + gap + ending)) == (words, "")
    if "<" not in ending and ending not in (wrapped(LEGAL), wrapped(GERMAN_LEGAL)):
        assert text_and_trimmed(FORMS["html"](f"{STORY}\n\n{ending}")) == (STORY, "")


@pytest.mark.parametrize("client", CLIENTS)
def test_a_work_signature_is_cut_whatever_the_client(client):
    raw = CLIENTS[client](f"{STORY}\n\nKind regards\n{CARD}\n\n{LEGAL}")
    assert text_and_trimmed(raw, sent=SENT, writer=Writer(("Ines Roth",))) == (STORY, "")


@pytest.mark.parametrize("ending", [CARD, f"Kind regards\n{CARD}", LEGAL, "-- \nInes"])
def test_a_signature_alone_is_an_empty_reply(ending):
    assert read(FORMS["plain"](ending)).text == ""


@pytest.mark.parametrize(
    ("written", "answer"),
    [
        ("Yes, I accept. Cheers, Ines", "Yes, I accept."),
        ("Ja, gerne! Gruß, Ines", "Ja, gerne!"),
        ("ja passt so für mich lg ines", "ja passt so für mich"),
        ("I back down, cheers Ines", "I back down"),
        ("/accept Cheers, Ines", "/accept"),
        ("Count me in. Thanks, Ines", "Count me in."),
        ("No, thanks. Ines", "No, thanks."),
        ("I accept - Ines", "I accept"),
        ("I accept. /I", "I accept."),
        ("I accept. Sent from my iPhone", "I accept."),
        ("I acceptSent from my Galaxy", "I accept"),
        ("Yes. LG Ines Von meinem iPhone gesendet", "Yes."),
        ("Thanks!", "Thanks!"),
        ("Cheers", "Cheers"),
        ("Thanks, Ines", "Thanks"),
        ("Thanks!\nInes", "Thanks!"),
        (f"Thanks,\n{CARD}", "Thanks,"),
        ("No thanks\nInes", "No thanks"),
        (f"Back Down\n{CARD}", "Back Down"),
        (f"Bo\n\n{CARD}", "Bo"),
        ("Ines", "Ines"),
        ("Sent from my iPhone\n\nyes", "yes"),
        ("Yes.\n\nCheers, Ines\n\nPS: away on Monday", "Yes.\n\nPS: away on Monday"),
        (f"Yes.\n\n{CARD}\n\n/done", "Yes.\n\n/done"),
    ],
)
@pytest.mark.parametrize("form", FORMS)
def test_a_short_reply_keeps_its_answer(form, written, answer):
    assert text_and_trimmed(FORMS[form](written)) == (answer, "")


@pytest.mark.parametrize(
    ("ending", "trimmed"),
    [
        ("Cheers, Nessie", "Cheers, Nessie"),
        ("LG\nNessie", "LG\nNessie"),
        ("Viele Grüße", "Viele Grüße"),
        ("-- \nNessie", "Nessie"),
        ("Kim Park\nSales\nTel 020 5550 0100", "Kim Park\nSales\nTel 020 5550 0100"),
        (f"{CARD}\nClaims made simple.", "Claims made simple."),
        (f"-- \n{CARD}\n\n“Less is more.” – Anon", "“Less is more.” – Anon"),
    ],
)
def test_a_cut_that_might_be_story_is_reported(ending, trimmed):
    assert text_and_trimmed(plain(f"{STORY}\n\n{ending}")) == (STORY, trimmed)


@pytest.mark.parametrize(
    ("sender", "writer", "ending"),
    [
        ("jens.mueller@example.com", Writer(), "Jens Müller"),
        ("jensm@example.com", Writer(), "Danke, Jens"),
        ("jmueller@example.com", Writer(), "Jens Müller\nTel. 030 5550100"),
        ('"Müller, Jens (Einkauf)" <u1@example.com>', Writer(), "Jens"),
        ("Alexandra Roth <u1@example.com>", Writer(), "Thanks, Alex"),
        ("u1@example.com", Writer(names=("Jörg",)), "Joerg"),
    ],
)
def test_the_writer_is_known_by_any_of_their_names(sender, writer, ending):
    raw = plain(f"{STORY}\n\n{ending}", head=f"From: {sender}\n")
    assert text_and_trimmed(raw, writer=writer) == (STORY, "")


def in_turn(*texts):
    """What is read of the last mail, once the others have been."""
    endings = []
    for text in texts:
        reading = read(plain(text), writer=Writer(characters=("Bo",), endings=tuple(endings)))
        endings = with_newest(endings, reading.ending)
    return reading.text, reading.trimmed


EARLIER = ("Bo counts the shells twice.", "Bo listens at the cellar door.")


@pytest.mark.parametrize(
    "ending",
    ["-- \nThe best way out is always through.", f"{CARD}\n\nWe put the care into claims."],
)
def test_a_signature_seen_before_is_cut_for_sure(ending):
    assert in_turn(f"{EARLIER[0]}\n\n{ending}", f"{STORY}\n\n{ending}") == (STORY, "")


@pytest.mark.parametrize(
    ("ending", "trimmed"),
    [
        ("Nessie", ""),
        ("tapped out on a tiny keyboard", "tapped out on a tiny keyboard"),
        ("Dictated, so mind the gaps.", "Dictated, so mind the gaps."),
    ],
)
def test_what_ends_mail_after_mail_is_a_signature(ending, trimmed):
    assert in_turn(*(f"{text}\n\n{ending}" for text in (*EARLIER, STORY))) == (STORY, trimmed)


@pytest.mark.parametrize(
    "ending",
    [
        "Done.",
        "/done",
        "That's all from me.",
        "Bo waits.",
        "Outside, something drags a chain across the yard.",
        "*Es regnet weiter.*",
    ],
)
def test_a_habitual_answer_or_refrain_stays(ending):
    texts = [f"{text}\n\n{ending}" for text in (*EARLIER, STORY)]
    assert in_turn(*texts) == (texts[-1], "")


def test_a_story_that_is_sent_again_stays_whole():
    text = f"{STORY}\n--\nMorning.\n\nThe van is empty."
    tries = [text, f"/frame\n{text}", f"/frame The van\n{text}", f"/story\n{text}"]
    assert in_turn(*tries) == (tries[-1], "")


@pytest.mark.parametrize(
    "placeholder",
    [
        *("[image: map.png]", "[image: A map of the\ntown]", "[Image]", "[Inline image 1]"),
        *("<image001.png>", "<IMG_0042.jpeg>", "[cid:ii_abc]", "[map.png]", "[Bild: karte.jpg]"),
        "[A picture containing text\n\nDescription automatically generated]",
        "[Ein Bild, das Karte enthält.  Automatisch generierte Beschreibung]",
        "[https://example.com/logo.png]<https://example.com/>",
        "(See attached file: map.jpg)",
    ],
)
def test_a_pictures_placeholder_is_dropped(placeholder):
    assert read(plain(f"Look.\n{placeholder}\nWrong town.")).text == "Look.\nWrong town."


ARMOUR = "-----BEGIN PGP {0}-----\nVersion: 2\n\niQEzBAEBCAAdFiEE+/AA\n=AAAA\n-----END PGP {0}-----"


@pytest.mark.parametrize("form", [plain, FORMS["html"]])
def test_a_signed_text_is_read_without_its_armour(form):
    signed = f"-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA256\n\n- - Run!\n{STORY}\n\n- -- \nInes"
    reading = read(form(f"{signed}\n{ARMOUR.format('SIGNATURE')}"))
    assert (reading.text, reading.sealed) == (f"- Run!\n{STORY}", False)


@pytest.mark.parametrize(
    "raw",
    [
        plain(ARMOUR.format("MESSAGE")),
        b"Content-Type: application/pkcs7-mime; smime-type=signed-data; name=smime.p7m\n\nMIAG",
        b"Content-Type: application/x-pkcs7-mime; smime-type=enveloped-data\n\nMIAG",
        b"Content-Type: multipart/encrypted; boundary=b\n\n--b\n"
        b"Content-Type: application/pgp-encrypted\n\nVersion: 1\n--b\n"
        b"Content-Type: application/octet-stream\n\nhQEM\n--b--",
    ],
)
def test_a_message_that_we_cannot_open_says_so(raw):
    reading = read(raw)
    assert (reading.text, reading.sealed, reading.attachments) == ("", True, ())
