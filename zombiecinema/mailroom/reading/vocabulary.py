"""The words that mail clients write, in the languages they write them in."""

import re


def _any_of(words: str) -> str:
    return "(?:" + "|".join(word.strip() for word in words.split(",")) + ")"


_LABELS = {
    "from": "from, von, de, da, van, fra, från, od, от, від, lähettäjä, feladó, kimden, de la, από,"
    "发件人, 寄件者, 差出人, 送信元, 보낸 사람, 보낸사람, מאת, من, mittente, nadawca, absender",
    "date": "sent, date, gesendet, datum, envoyé, envoyé le, enviado, enviado el, enviada, fecha,"
    "enviada em, data, inviato, verzonden, sendt, dato, skickat, wysłano, wysłane, odesláno,"
    "отправлено, дата, надіслано, lähetetty, päivämäärä, elküldve, gönderildi, tarih, trimis,"
    "στάλθηκε, 发送时间, 日期, 寄件日期, 送信日時, 日付, 보낸 날짜, 날짜, נשלח",
    "to": "to, an, à, a, para, aan, til, till, do, komu, кому, vastaanottaja, címzett, kime, către,"
    "pour, προς, 收件人, 收件者, 宛先, 받는 사람, 받는사람, אל, إلى, adresat",
    "subject": "subject, betreff, objet, sujet, asunto, assunto, oggetto, onderwerp, emne, ämne,"
    "temat, předmět, тема, aihe, tárgy, konu, subiect, θέμα, 主题, 主旨, 件名, 제목, נושא, الموضوع",
    "copy": "cc, kopie, kopia, kopi, копия, dw, 抄送",
    "reply": "reply-to, reply to, antwort an, antworten an, répondre à, responder a, risposta",
}
HEADER_LABELS = {
    label.strip(): field for field, labels in _LABELS.items() for label in labels.split(",")
}

WROTE = re.compile(
    _any_of(
        "wrote, writes, quoting, schrieb, zitat von, écrit, escribió, escreveu, escriure, scritto,"
        "schreef, geschreven, skrev, skrifaði, kirjoitti, napisał, pisze, napsal, napísal, írta,"
        "yazdı, a scris, написа, писал, пишет, пише, έγραψε, 写道, 寫道, 書きました, のメール,"
        "작성, כתב, كتب, đã viết, menulis"
    ),
    re.I,
)
# A client names who wrote; only a storyteller says "she".
PRONOUN = re.compile(r"\b(?:[Ss]?[Hh]e|[Tt]hey|I|[Ww]e|sie|er|ich|wir|elle|ella)\b")
# "On Mon, 5 Jan", "Am 05.01.", "Le lun. 5": a preposition, then at most two words, then a number.
ON_THE_DAY = re.compile(
    _any_of("On, At, Am, Le, El, Em, Il, Op, Den, Dne, W dniu, Dnia, På")
    + r" (?:[^\W\d]{2,12}[.,]{0,2} ){0,3}\d"
)
ORIGINAL_MESSAGE = re.compile(
    _any_of(
        "original, forwarded, reply message, ursprünglich, weitergeleitet, origine, transféré,"
        "oorspronkelijk, oprindelig, opprinnelig, ursprunglig, alkuperäinen, oryginaln, původní,"
        "исходное, пересылаемое, 原始, 元のメッセージ, 원본"
    ),
    re.I,
)

_DEVICE = _any_of(
    "iphone, ipad, ipod, android, blackberry, samsung, galaxy, huawei, pixel, xperia, smartphone,"
    r"windows phone, mobile device, outlook, yahoo mail, proton ?mail, gmx, web\.de, k-9 mail, aol,"
    "mail for windows, mail für windows, gmail, bluemail, thunderbird, tuta, tutanota, sparrow,"
    "yahoo, xiaomi, redmi, oneplus, motorola, nokia, lg, htc, sony, oppo, fairphone, kindle, mac,"
    "apple watch, macbook, mobile, phone, cell phone, tablet, handy, mobiltelefon, mobilgerät,"
    "superhuman, mailspring, fairemail, aqua ?mail, type ?app, mymail, zoho, fastmail, em client,"
    r"mail\.com, mail\.ru, telekom, t-online, freenet, vodafone, 1&1, o2, posteo, mailbox\.org,"
    "mailbird, nexus, xfinity, icloud, workspace one, mail app, mail-app,"
    "(?-i:Airmail|Boxer|Canary|Edison|Fire|Front|Honor|Newton|Nine|Postbox|Spark|Surface)"
)
_PRODUCT_WORD = _any_of(
    "my, the, all, new, a, for, on, with, and, app, mail, e-?mail, secure, mobile, phone, device,"
    "tablet, wireless, ios, verizon, t-mobile, at&t, sprint, lte, windows, mac,"
    "meinem, meiner, der,"
    "die, dem, für, mit, gerät, mobiltelefon, handy, gesendet, versendet, herunterladen, beziehen,"
    r"mon, pour, appareil, mi, para, meu, mio, per, mijn, voor, min, för, mojego,"
    r"моего, для, \w?\d\w*, meinem/meiner, mein, dem, des, aus, auf, von, sicherer?, sichere,"
    r"an, by, via, from, google, apple, pro, max, mini, plus, ultra, note, tab, air, edge, smart,"
    r"network, powered, connect, client, free, e-?mail-app, mobilen?, unterwegs, telefon,"
    r"on the \w+ network, using \w+, on (?:three|ee|o2|virgin|rogers|bell|telstra)"
)
_SENT_FROM = _any_of(
    "sent from, sent with, sent via, sent using, sent on, sent by,"
    "gesendet von, gesendet mit, gesendet über,"
    "gesendet (?:vom|aus|via), (?:sicher )?versendet (?:von|mit|über),"
    "this (?:message|e-?mail) was sent from,"
    "(?:(?:diese (?:nachricht|e-?mail|mail) wurde )?(?:von|vom|mit|über|aus))(?=.*sendet),"
    "(?:get|download|holen sie sich)(?= outlook| bluemail| type ?app| aqua), envoyé de,"
    "envoyé depuis, envoyé à partir de, envoyé avec, obtenir, télécharger, enviado desde,"
    "enviado de, enviado do, obtener, obter, inviato da, inviato dal, scarica, verstuurd vanaf,"
    "verzonden vanaf, verzonden vanuit, sendt fra, skickat från, wysłane z, odesláno z,"
    "отправлено с, отправлено из, lähetetty"
)
_APOLOGY = (
    r"(?:so |daher |bitte |please |pls )*(?:excuse|forgive|pardon|apologies|sorry|expect"
    r"|entschuldig\w+|tippfehler)\b(?:[\w ,/&-]{0,50}"
    r"(?:typos?|brevity|errors|spelling|mistakes|autocorrect|kürze|fehler|entschuldigen"
    r"|vorbehalten)[\w ]{0,20})\.?\)?"
)
# Every word must be a client's, so "Sent from my iPhone, the last one in town" is fiction.
TAGLINE = re.compile(
    rf"{_SENT_FROM} (?=.*\b{_DEVICE}\b)"
    rf"(?:(?:{_DEVICE}|{_PRODUCT_WORD})(?:[,.]? (?:- )?|-|\b)){{1,14}}"
    rf"(?:[\s.,;:(–—-]*{_APOLOGY})?"
    rf"|(?:outlook|bluemail) (?:für|voor|for) (?:ios|android)(?: {_PRODUCT_WORD}| downloaden)?"
    rf"|(?:sent|typed|written) (?:on the (?:go|move)|with (?:my )?thumbs)"
    rf"(?:[\s.,;(–—-]*{_APOLOGY})?"
    rf"|(?:(?:von )?unterwegs|mobil) (?:gesendet|geschrieben)(?:[\s.,;(–—-]*{_APOLOGY})?"
    r"|yahoo mail ?[:–-] [\w ]{3,20}, [\w ]{3,20}(?:,| und| and| &) [\w ]{3,20}"
    r"|(?:sent|gesendet) (?:with|from|mit) (?:proton|tuta)[\w ]{0,20}[,:] [\w ,&-]{5,60}"
    r"(?:: https?://\S+)?|sent from my (?-i:[A-Z]\w+(?: [A-Z\d]\w*){0,3})"
    r"|secured (?:with|by) tuta\w*[\w ,:&-]{0,60}|sent from the all new aol app for \w+"
    r"|iphoneから送信|发自我的 ?iphone|從我的 ?iphone ?傳送|나의 iphone에서 보냄"
    r"|lähetetty iphonesta",
    re.I,
)
# What an employer's mail gateway or a virus scanner adds around a quoted mail.
GATEWAY_NOTICE = re.compile(
    _any_of(
        "intended recipient, intended solely, intended only for, confidentiality notice,"
        "(?:e-?mail|message) in error, richtige adressat, irrtümlich erhalten, vertrauliche und,"
        "virus-?free, virenfrei, checked for viruses, auf viren geprüft,"
        "external (?:e-?mail|sender),"
        "externe e-?mail, outside (?:of )?(?:the|your|our) organi, often get e-?mail from,"
        "nicht häufig e-mails von"
    ),
    re.I,
)
POINTS_BELOW = re.compile(
    r"\b(?:see|answers?|comments?|repl\w+|siehe|antworten)\b.{0,30}"
    r"\b(?:below|in-?line|unten|im text)\b",
    re.I,
)
