"""The import hook that serves old paths. A new path is imported only when its old one is used."""

import sys
from collections import defaultdict
from collections.abc import Mapping, Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pkgutil import resolve_name
from types import ModuleType
from typing import Any

from zombiecinema.retired.tables import MOVED


def install() -> None:
    sys.meta_path.insert(0, OldPaths(MOVED))


class OldPaths:
    """Finds the modules that a table mentions, and leaves all others to Python."""

    def __init__(self, moved: Mapping[str, str]) -> None:
        self._modules = {old: new for old, new in moved.items() if ":" not in old}
        self._names: dict[str, dict[str, str]] = defaultdict(dict)
        for old, new in moved.items():
            module, _, name = old.partition(":")
            if name:
                self._names[self._modules.get(module, module)][name] = new

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name in self._modules:
            return ModuleSpec(name, _Alias(self._modules[name]))  # type: ignore[arg-type]
        if name not in self._names:
            return None
        spec = PathFinder.find_spec(name, path)
        if spec is None or spec.origin is None:
            return ModuleSpec(name, _Dissolved(self._names[name]))  # type: ignore[arg-type]
        spec.loader = _WithOldNames(name, spec.origin, self._names[name])
        return spec


class _Alias:
    """Loads a moved module: both paths give the same object."""

    def __init__(self, new: str) -> None:
        self._new = new

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(self._new)


class _Dissolved:
    """Loads a module whose file is gone, and whose names went to several places."""

    def __init__(self, names: Mapping[str, str]) -> None:
        self._names = names

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        _add_old_names(module, self._names)


class _WithOldNames(SourceFileLoader):
    """Loads a module from its file, and adds the names that have left it."""

    def __init__(self, name: str, path: str, names: Mapping[str, str]) -> None:
        super().__init__(name, path)
        self._names = names

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        _add_old_names(module, self._names)


class _OldMember:
    """Stands in a class for a method, property or constant that has left it."""

    def __init__(self, new: str) -> None:
        self._new = new

    def __get__(self, instance: object, owner: type) -> Any:
        member = resolve_name(self._new)
        return member.__get__(instance, owner) if hasattr(member, "__get__") else member


def _add_old_names(module: ModuleType, names: Mapping[str, str]) -> None:
    def old_name(name: str) -> Any:
        if name not in names:
            raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")
        return resolve_name(names[name])

    vars(module)["__getattr__"] = old_name
    for name, new in names.items():
        owner, _, member = name.partition(".")
        if member:
            setattr(getattr(module, owner), member, _OldMember(new))
