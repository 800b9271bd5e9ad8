"""A player on the web pages of a running site, over real HTTP."""

import re
import urllib.request
from html import unescape
from urllib.error import HTTPError
from urllib.parse import urlencode

from tests.e2e.site import PATIENCE

HIDDEN = re.compile(r'<input type="hidden" name="(csrfmiddlewaretoken|moment|token)" value="(.*?)"')


class StayPut(urllib.request.HTTPRedirectHandler):
    def redirect_request(self, *args):
        return None


class Surfer:
    def __init__(self, site):
        self.site = site
        self.opener = urllib.request.build_opener(
            urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor(), StayPut
        )

    def request(self, path, form=None, **headers):
        """The status and the body. Raises OSError or HTTPException if the site is down."""
        data = urlencode(form).encode() if form else None
        request = urllib.request.Request(self.site.url + path, data, headers)
        try:
            response = self.opener.open(request, timeout=PATIENCE)
        except HTTPError as error:
            response = error
        with response:
            return response.status, response.read().decode()

    def form(self, path):
        """The page's hidden fields, or None if it is not to be had."""
        status, page = self.request(path)
        fields = {name: unescape(value) for name, value in HIDDEN.findall(page)}
        return fields if status == 200 else None

    def sign_in(self, relay, address):
        code = relay.next_code(address)
        for path, fields in [
            ("/accounts/login/", lambda: {"email": address}),
            ("/accounts/login/code/", lambda: {"code": code()}),
        ]:
            assert self.request(path, self.form(path) | fields())[0] == 302
        return self

    def move(self, slug, form, text):
        """Whether the site said that it has it."""
        return self.request(f"/films/{slug}/move/", form | {"text": text})[0] == 302
