"""The public names that are not Python's: what operators, players and programs type or send."""

import re
from pathlib import Path

from django.core.management import BaseCommand, get_commands, load_command_class
from django.forms import BaseForm
from django.urls import URLResolver, get_resolver

from games.api.urls import api
from games.lexicon.verbs import SPELLINGS
from zombiecinema.celery import app
from zombiecinema.mailroom.webhooks import gate

ROOT = Path(__file__).resolve().parent.parent.parent
PACKAGES = "games", "zombiecinema"


def found_in(glob, pattern):
    files = (file for folder in (*PACKAGES, "templates") for file in (ROOT / folder).rglob(glob))
    return {name for file in files for name in re.findall(pattern, file.read_text("utf-8"))}


def flags(command):
    actions = command.create_parser("manage.py", "")._actions
    return {flag for action in actions for flag in action.option_strings}


def commands():
    for name, package in get_commands().items():
        if package.startswith(PACKAGES):
            yield name
            own = flags(load_command_class(package, name)) - flags(BaseCommand())
            yield from (f"{name} {flag}" for flag in own)


def routes(patterns, above="/"):
    for each in patterns:
        path = above + str(each.pattern)
        if not isinstance(each, URLResolver):
            yield f"{path} {each.name or ''}".strip()
        # Django's admin makes its own.
        elif each.app_name != "admin":
            yield from routes(each.url_patterns, path)


def api_names():
    schema = api.get_openapi_schema(path_prefix="/api/v1/")
    for path, methods in schema["paths"].items():
        for method, operation in methods.items():
            yield (route := f"{method.upper()} {path}")
            yield from (f"{route} {each['name']}" for each in operation["parameters"])
    for name, shape in schema["components"]["schemas"].items():
        yield from (f"{name}.{field}" for field in shape.get("properties", ()))


def form_fields(form=BaseForm):
    if form.__module__.startswith(PACKAGES):
        yield from getattr(form, "base_fields", ())
    for each in form.__subclasses__():
        yield from form_fields(each)


def names():
    """Returns lines such as `@task games.sweep`. The frozen exports hold the exports' fields."""
    app.loader.import_default_modules()
    kinds = {
        "command": commands(),
        "setting": found_in("settings.py", r'\("([A-Z_]+)"'),
        "route": [*routes(get_resolver().url_patterns), f"/{gate.PATH}"],
        "api": api_names(),
        "field": {
            *found_in("*.html", r'<(?:input|select|textarea|button)\b[^>]*\sname="([\w-]+)"'),
            *form_fields(),
        },
        "task": (name for name in app.tasks if not name.startswith("celery.")),
        "mail-command": (f"/{word} {verb}" for word, verb in SPELLINGS.items()),
        "header": found_in("*.py", r"X-Zombie-Cinema-[\w-]+"),
    }
    return sorted({f"@{kind} {name}" for kind, found in kinds.items() for name in found})
