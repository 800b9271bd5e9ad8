import ast
import sys
from pathlib import Path

import games.rules


def imported_modules(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield "." * node.level + (node.module or "")


def test_the_rules_import_only_the_standard_library():
    package = Path(games.rules.__file__).parent
    # Importing games.rules runs its parent package too.
    paths = [*package.rglob("*.py"), package.parent / "__init__.py"]
    imported = {module for path in paths for module in imported_modules(path)}
    outside = {module for module in imported if module.split(".")[:2] != ["games", "rules"]}
    assert outside
    assert {module.split(".")[0] for module in outside} <= sys.stdlib_module_names
