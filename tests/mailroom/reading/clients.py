"""A mail of ours, and replies to it in the shape that each major client gives them."""

import textwrap
from collections.abc import Callable
from email.message import EmailMessage
from html import escape

MARKER = "== Zombie Cinema: reply above this line =="
SENT = f"""{MARKER}

Mara challenges you for the keys to the ambulance. Answer by Friday evening, or you back down and she drives off without you.

/accept
/backdown

Mara wrote:
> The generator coughed twice and died, and in the sudden quiet we all heard the loading bay door begin to rise.

--\x20
Read the film so far: https://cinema.example.com/films/night-shift
"""  # noqa: E501
SENT_HTML = f"""<div>{MARKER}</div>
<p>Mara challenges you for the keys to the ambulance. Answer by Friday evening, or you back down
and she drives off without you.</p>
<table><tr><td><a href="mailto:play+key@example.com?body=%2Faccept">/accept</a></td></tr>
<tr><td>/backdown</td></tr></table>
<p>Mara wrote:</p><blockquote>The generator coughed twice and died, and in the sudden quiet we all
heard the loading bay door begin to rise.</blockquote>
<p><a href="https://cinema.example.com/films/night-shift">Read the film so far</a></p>"""
US = "Zombie Cinema <play@example.com>"
ON = f"On Tue, 3 Mar 2026 at 18:05, {US} wrote:"
BLOCK = f"From: {US}\nSent: Tuesday, March 3, 2026 6:05 PM\nTo: Ines\nSubject: Night Shift"
HEAD = "From: Ines Roth <ines@example.com>\nTo: play+key@example.com\nSubject: Re: Night Shift\n"


def plain(body: str, parameters: str = "", head: str = HEAD) -> bytes:
    raw = f"{head}Content-Type: text/plain; charset=utf-8{parameters}\n\n{body}"
    return raw.replace("\n", "\r\n").encode()


def html(body: str) -> bytes:
    return f"{HEAD}Content-Type: text/html; charset=utf-8\n\n{body}".encode()


def both(text: str, markup: str) -> bytes:
    message = EmailMessage()
    message["From"] = "ines@example.com"
    message.set_content(text, cte="quoted-printable")
    message.add_alternative(markup, subtype="html", cte="base64")
    return message.as_bytes()


def wrapped(text: str, width: int = 72, soft: str = "") -> str:
    return "\n".join(
        f"{soft}\n".join(textwrap.wrap(line, width, break_long_words=False, break_on_hyphens=False))
        if len(line) > width
        else line
        for line in text.split("\n")
    )


def quoted(text: str) -> str:
    return "\n".join(f"> {line}" if line else ">" for line in text.strip().split("\n"))


def divs(text: str) -> str:
    return "".join(f"<div>{escape(line) or '<br>'}</div>" for line in text.split("\n"))


def _word(text: str) -> str:
    lines = (escape(line) or "&nbsp;" for line in text.split("\n"))
    return "\n".join(f"<p class=MsoNormal>{line}<o:p></o:p></p>" for line in lines)


def _gmail_html(text: str) -> str:
    return (
        f'<div dir="ltr">{divs(text)}</div><br><div class="gmail_quote">'
        f'<div class="gmail_attr">{escape(ON)}<br></div>'
        f'<blockquote class="gmail_quote">{SENT_HTML}</blockquote></div><br>'
        '<span class="gmail_signature_prefix">-- </span><br>'
        '<div class="gmail_signature">Ines Roth, Accounts</div>'
    )


def _gmail_text(text: str) -> str:
    on = ON.replace("<", "<\n")
    return f"{text}\n\n{on}\n\n{quoted(wrapped(SENT))}\n\n-- \nInes Roth, Accounts\n"


_BLOCK_HTML = "<br>".join(
    "<b>{}:</b>{}".format(*escape(line).split(":", 1)) for line in BLOCK.split("\n")
)
_GERMAN_BLOCK = f"Von: {US}\nGesendet: Dienstag, 3. März 2026 18:05\nAn: Ines\nBetreff: Night Shift"

CLIENTS: dict[str, Callable[[str], bytes]] = {
    "gmail": lambda text: both(_gmail_text(text), _gmail_html(text)),
    "gmail text": lambda text: plain(_gmail_text(text)),
    "apple mail text": lambda text: plain(
        f"{text}\n\nSent from my iPhone\n\n> {ON}\n> \n> \ufeff{quoted(SENT)[2:]}\n"
    ),
    "apple mail html": lambda text: html(
        f'{divs(text)}<div id="AppleMailSignature">Sent from my iPhone</div><div><br>'
        f'<blockquote type="cite">{escape(ON)}<br><br></blockquote></div>'
        f'<blockquote type="cite"><div>\ufeff{SENT_HTML}</div></blockquote>'
    ),
    "thunderbird text below": lambda text: plain(
        f"On 03.03.26 18:05, Zombie Cinema wrote:\n{quoted(wrapped(SENT, soft=' '))}\n\n{text}\n",
        "; format=flowed",
    ),
    "thunderbird html": lambda text: html(
        f'{divs(text)}<div class="moz-cite-prefix">Am 03.03.26 um 18:05 schrieb Zombie\n'
        f'Cinema:<br></div><blockquote type="cite">{SENT_HTML}</blockquote>'
        '<pre class="moz-signature">-- \nInes Roth</pre>'
    ),
    "outlook text": lambda text: plain(
        f"{text}\n\n-----Original Message-----\n{BLOCK}\n\n{wrapped(SENT, 76)}"
    ),
    "outlook german": lambda text: plain(f"{text}\n\n{'_' * 32}\n{_GERMAN_BLOCK}\n\n{SENT}"),
    "outlook desktop": lambda text: html(
        f'{_word(text)}<div style="border-top:solid #E1E1E1 1.0pt">'
        f"<p class=MsoNormal>{_BLOCK_HTML}</p></div>{_word('')}{SENT_HTML}"
    ),
    "outlook web": lambda text: html(
        f'{divs(text)}<div>Get <a href="https://example.com/app">Outlook for Android</a></div>'
        f'<hr><div id="divRplyFwdMsg">{_BLOCK_HTML}<div>&nbsp;</div></div><div>{SENT_HTML}</div>'
    ),
    "yahoo": lambda text: html(
        f'{divs(text)}<div class="ydp41yahoo_quoted"><div>{escape(ON)}</div>{SENT_HTML}</div>'
    ),
    "proton": lambda text: html(
        f'{divs(text)}<div class="protonmail_signature_block">Sent with Proton Mail secure email.'
        f'</div><div class="protonmail_quote">{escape(ON)}'
        f"<blockquote>{SENT_HTML}</blockquote></div>"
    ),
    "gmx": lambda text: html(
        f'{divs(text)}<div name="quote">{divs(_GERMAN_BLOCK)}<div>{SENT_HTML}</div></div>'
    ),
    "samsung": lambda text: plain(
        f"{text}\n\nSent from my Galaxy\n\n-------- Original message --------\n{BLOCK}\n{SENT}"
    ),
    "mutt": lambda text: plain(f"* {US} [2026-03-03 18:05]:\n{quoted(SENT)}\n\n{text}\n"),
    "quoted and wrapped again": lambda text: plain(f"{text}\n\n{ON}\n{wrapped(quoted(SENT))}\n"),
    "no attribution": lambda text: plain(f"{text}\n\n{SENT}"),
}
