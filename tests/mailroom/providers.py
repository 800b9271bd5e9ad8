"""Requests with the fields that Postmark and Mailgun document for their webhooks."""

import hmac
import json
from base64 import b64encode
from email.utils import parseaddr
from uuid import uuid4

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from django.utils import timezone
from django.utils.http import urlencode

from tests.mails import text_of

SECRET = "hook:0123456789abcdef"
AUTHORIZATION = "Basic " + b64encode(SECRET.encode()).decode()
SIGNING_KEY = "a-signing-key"
JSON = "application/json"


def postmark(message):
    name, sender = parseaddr(message["From"])
    to = parseaddr(message["To"])[1]
    mailbox_hash = to.partition("@")[0].partition("+")[2]
    lifted = ("From", "To", "Subject", "Date", "Content-Type")
    headers = [("Return-Path", f"<{sender}>"), ("X-Spam-Status", "No"), *message.items()]
    payload = {
        "FromName": name,
        "MessageStream": "inbound",
        "From": sender,
        "FromFull": {"Email": sender, "Name": name, "MailboxHash": ""},
        "To": to,
        "ToFull": [{"Email": to, "Name": "", "MailboxHash": mailbox_hash}],
        **{"Cc": "", "CcFull": [], "Bcc": "", "BccFull": [], "ReplyTo": "", "Tag": ""},
        "OriginalRecipient": to,
        "Subject": message["Subject"],
        "MessageID": str(uuid4()),
        "MailboxHash": mailbox_hash,
        "Date": message["Date"],
        "TextBody": text_of(message),
        "HtmlBody": "",
        "StrippedTextReply": "",
        "Headers": [{"Name": n, "Value": value} for n, value in headers if n not in lifted],
        "Attachments": [
            {
                "Name": part.get_filename(),
                "Content": b64encode(part.get_content()).decode(),
                "ContentType": part.get_content_type(),
                "ContentLength": len(part.get_content()),
            }
            for part in message.iter_attachments()
        ],
    }
    return "postmark/inbound/", json.dumps(payload).encode(), JSON


def postmark_raw(message):
    path, body, kind = postmark(message)
    raw = {"RawEmail": message.as_bytes().decode()}
    return path, json.dumps(json.loads(body) | raw).encode(), kind


def postmark_bounce(mail, number, kind="HardBounce", details="smtp;550 5.1.1 No such user"):
    payload = {
        "RecordType": "Bounce",
        "MessageStream": "outbound",
        "ID": number,
        "Type": kind,
        "TypeCode": {"HardBounce": 1, "Transient": 2, "DMARCPolicy": 100009}[kind],
        "Name": kind,
        "Tag": "",
        "MessageID": str(uuid4()),
        "Metadata": {},
        "ServerID": 23,
        "Description": "The message could not be delivered.",
        "Details": details,
        "Email": mail["To"],
        "From": "play@localhost",
        "BouncedAt": timezone.now().strftime("%Y-%m-%dT%H:%M:%S.9070259Z"),
        **{"DumpAvailable": True, "Inactive": True, "CanActivate": True},
        "Subject": mail["Subject"],
    }
    return "postmark/tracking/", json.dumps(payload).encode(), JSON


def signature(key=SIGNING_KEY):
    timestamp, token = str(int(timezone.now().timestamp())), uuid4().hex
    digest = hmac.new(key.encode(), (timestamp + token).encode(), "sha256").hexdigest()
    return {"timestamp": timestamp, "token": token, "signature": digest}


def _route(message, key=SIGNING_KEY):
    return signature(key) | {
        "recipient": parseaddr(message["To"])[1],
        "sender": parseaddr(message["From"])[1],
        "from": message["From"],
        "subject": message["Subject"],
    }


def mailgun(message, key=SIGNING_KEY):
    fields = _route(message, key) | {
        "body-plain": text_of(message),
        "stripped-text": "",
        "message-headers": json.dumps([[name, str(value)] for name, value in message.raw_items()]),
    }
    for number, part in enumerate(message.iter_attachments(), 1):
        file = SimpleUploadedFile(part.get_filename(), part.get_content(), part.get_content_type())
        fields |= {f"attachment-{number}": file, "attachment-count": number}
    return "mailgun/inbound/", encode_multipart(BOUNDARY, fields), MULTIPART_CONTENT


def mailgun_raw(message):
    raw = message.as_bytes(policy=message.policy.clone(refold_source="none"))
    body = urlencode(_route(message) | {"body-mime": raw.decode()})
    return "mailgun/inbound_mime/", body.encode(), "application/x-www-form-urlencoded"


def mailgun_bounce(mail, severity="permanent", words="550 5.1.1 No such user"):
    headers = {"to": mail["To"], "from": mail["From"], "subject": mail["Subject"]}
    event = {
        "event": "failed",
        "id": uuid4().hex,
        "timestamp": timezone.now().timestamp(),
        "log-level": "error",
        "severity": severity,
        "reason": "bounce",
        "envelope": {"sender": "play@localhost", "transport": "smtp", "targets": mail["To"]},
        "delivery-status": {"attempt-no": 1, "code": 550, "message": words, "description": ""},
        "message": {"headers": headers | {"message-id": mail["Message-ID"][1:-1]}, "size": 867},
        "recipient": mail["To"],
        **{"tags": [], "user-variables": {}},
    }
    payload = {"signature": signature(), "event-data": event}
    return "mailgun/tracking/", json.dumps(payload).encode(), JSON
