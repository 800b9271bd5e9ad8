"""Lists the public names of this checkout, with their arguments, one on a line.

Those that are not Python's, such as routes and flags, come last and begin with `@`.

At a release: `python -m tests.released.names > tests/released/names-VERSION.txt`
"""

import ast
import inspect
import os
from importlib import import_module
from inspect import Parameter
from pathlib import Path

import django

PACKAGES = "games", "zombiecinema"
STARS = {Parameter.VAR_POSITIONAL: "*", Parameter.VAR_KEYWORD: "**"}


def defined(body, with_imports=False):
    """Yields the name and the node of each public thing that these statements define."""
    for node in body:
        match node:
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
                names = [node.name]
            case ast.Assign():
                found = (part for target in node.targets for part in ast.walk(target))
                names = [
                    part.id
                    for part in found
                    if isinstance(part, ast.Name) and isinstance(part.ctx, ast.Store)
                ]
            case ast.AnnAssign(target=ast.Name(id=name)):
                names = [name]
            case ast.ImportFrom() if with_imports and node.module.startswith(PACKAGES):
                names = [alias.asname or alias.name for alias in node.names]
            case _:
                names = []
        yield from ((name, node) for name in names if name[0] != "_" and name != "Meta")


def arguments(thing):
    """Spells a signature as `(a, b=, *, c)`, where `=` marks an argument that may be left out."""
    try:
        parameters = inspect.signature(thing).parameters.values()
    except (TypeError, ValueError):
        return ""
    words = []
    for each in parameters:
        if each.kind is each.KEYWORD_ONLY and not any(word.startswith("*") for word in words):
            words.append("*")
        optional = "" if each.default is each.empty else "="
        words.append(STARS.get(each.kind, "") + each.name + optional)
    return f"({', '.join(words)})"


def lines(prefix, owner, body, with_imports=False):
    for name, node in defined(body, with_imports):
        is_code = isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef)
        is_enum = is_code and hasattr(getattr(owner, name, None), "__members__")
        signed = is_code and not is_enum
        yield prefix + name + (arguments(getattr(owner, name, None)) if signed else "")
        if isinstance(node, ast.ClassDef):
            yield from lines(f"{prefix}{name}.", getattr(owner, name), node.body)


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    for file in sorted(file for package in PACKAGES for file in Path(package).rglob("*.py")):
        if {"migrations", "retired"} & set(file.parts):
            continue
        module = ".".join(file.with_suffix("").parts).removesuffix(".__init__")
        body = ast.parse(file.read_text()).body
        found = lines(f"{module}:", import_module(module), body, file.stem == "__init__")
        print(module, *dict.fromkeys(found), sep="\n")
    print(*import_module("tests.released.surface").names(), sep="\n")


if __name__ == "__main__":
    main()
