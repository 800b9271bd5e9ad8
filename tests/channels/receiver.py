"""A chat and push service of our own, on loopback and with real TLS."""

import base64
import json
import os
import ssl
import threading
from collections import deque
from contextlib import suppress
from dataclasses import dataclass
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import trustme
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

TOKEN = "sEcr3t_T0ken-of_the_webhook-" + "Zq9" * 13
# In place of a status: it says nothing, or a byte now and then, until it is released.
STALL, TRICKLE = "stall", "trickle"


def encoded(raw):
    return base64.urlsafe_b64encode(raw).decode().rstrip("=")


def decoded(text):
    return base64.urlsafe_b64decode(text + "==")


def public_key(raw):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), raw)


@dataclass
class Request:
    path: str
    headers: Message
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        receiver = self.server.receiver
        # Now, since a reset puts another in its place.
        released = receiver.released
        body = self.rfile.read(int(self.headers["Content-Length"]))
        status, headers = receiver.answers.popleft() if receiver.answers else receiver.usually
        request = Request(self.path, self.headers, body)
        receiver.attempts.append(request)
        if status in (STALL, TRICKLE):
            with suppress(OSError):
                while not released.wait(0.05):
                    self.wfile.write(b"H" * (status == TRICKLE))
            return
        if status < 300:
            receiver.taken.append(request)
        self.send_response(status)
        for name, value in {"Content-Length": "0", **headers}.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *_):
        pass


class Receiver:
    """It gives `answers` first, then `usually`. To trust it, set SSL_CERT_FILE to `authority`."""

    def __init__(self, folder):
        authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        authority.issue_cert("127.0.0.1").configure_cert(context)
        self.authority = str(folder / "authority.pem")
        authority.cert_pem.write_to_path(self.authority)
        self.server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.server.socket = context.wrap_socket(self.server.socket, server_side=True)
        self.server.receiver = self
        self.host = f"127.0.0.1:{self.server.server_port}"
        self.discord = f"https://{self.host}/api/webhooks/123456789012345678/{TOKEN}"
        self.slack = f"https://{self.host}/services/T012AB3CD/B012AB3CD/{'Zq9' * 8}"
        self.like_slack = f"https://{self.host}/hooks/{'zq9' * 8}ab"
        self.released = threading.Event()
        self.reset()

    def reset(self):
        self.attempts, self.taken, self.answers, self.usually = [], [], deque(), (200, {})
        released, self.released = self.released, threading.Event()
        released.set()

    def __enter__(self):
        threading.Thread(target=self.server.serve_forever, args=[0.05], daemon=True).start()
        return self

    def __exit__(self, *error):
        self.released.set()
        self.server.shutdown()
        self.server.server_close()

    @property
    def environment(self):
        return {"CHAT_HOSTS": self.host, "PUSH_HOSTS": self.host, "SSL_CERT_FILE": self.authority}

    @property
    def payloads(self):
        return [each.json for each in self.taken if not each.path.startswith("/push/")]

    @property
    def said(self):
        """Each message that the chat has shown, without our invisible spaces."""
        texts = (each.get("content") or each["text"] for each in self.payloads)
        return [text.replace("\u200b", "") for text in texts]


class Phone:
    """A browser's side of a subscription. It decrypts by RFC 8291 itself, without pywebpush."""

    def __init__(self, receiver):
        self.receiver = receiver
        self.key, self.secret = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        self.public = self.key.public_key().public_bytes(
            Encoding.X962, PublicFormat.UncompressedPoint
        )
        self.path = f"/push/{os.urandom(12).hex()}"
        self.subscription = {
            "address": f"https://{receiver.host}{self.path}",
            "p256dh": encoded(self.public),
            "auth": encoded(self.secret),
        }

    @property
    def requests(self):
        return [each for each in self.receiver.taken if each.path == self.path]

    @property
    def shown(self):
        return [self._decrypted(each.body) for each in self.requests]

    @property
    def titles(self):
        return [each["title"] for each in self.shown]

    def signed(self):
        """Checks the last request's signature (RFC 8292). Returns the site's key and its claims."""
        token, key = (
            self.requests[-1].headers["Authorization"].removeprefix("vapid t=").split(",k=")
        )
        signed, _, signature = token.rpartition(".")
        halves = (
            int.from_bytes(half) for half in (decoded(signature)[:32], decoded(signature)[32:])
        )
        algorithm = ec.ECDSA(hashes.SHA256())
        public_key(decoded(key)).verify(encode_dss_signature(*halves), signed.encode(), algorithm)
        return key, json.loads(decoded(signed.split(".")[1]))

    def _decrypted(self, body):
        def derived(length, salt, info, secret):
            return HKDF(hashes.SHA256(), length, salt, info).derive(secret)

        salt, theirs, sealed = body[:16], body[21:86], body[86:]
        shared = self.key.exchange(ec.ECDH(), public_key(theirs))
        secret = derived(32, self.secret, b"WebPush: info\0" + self.public + theirs, shared)
        key = derived(16, salt, b"Content-Encoding: aes128gcm\0", secret)
        nonce = derived(12, salt, b"Content-Encoding: nonce\0", secret)
        return json.loads(AESGCM(key).decrypt(nonce, sealed, None).rstrip(b"\0")[:-1])
