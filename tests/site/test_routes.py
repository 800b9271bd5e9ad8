import re

from django.conf import settings
from django.urls import URLResolver, get_resolver

SPELLED_OUT = re.compile(r'(?:href|action|hx-get|hx-post|data-url)="(?:/|\{\{ home \}\}\w)[^"]*')


def routes(resolver):
    for each in resolver.url_patterns:
        if not isinstance(each, URLResolver):
            yield each
        elif each.namespace != "admin":
            yield from routes(each)


def test_every_route_has_a_name():
    assert [str(route.pattern) for route in routes(get_resolver()) if not route.name] == []


def test_no_template_spells_out_a_path():
    pages = list(settings.TEMPLATES[0]["DIRS"][0].rglob("*.html"))
    assert pages
    assert [found for page in pages for found in SPELLED_OUT.findall(page.read_text())] == []
