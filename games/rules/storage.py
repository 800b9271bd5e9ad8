"""States and events as plain JSON values, and back."""

import re
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cache
from types import UnionType
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

from games.rules import events
from games.rules.events import Event

T = TypeVar("T")


def event_name(kind: type[Event]) -> str:
    return re.sub(r"(?<=.)(?=[A-Z])", "_", kind.__name__).lower()


EVENTS = {
    event_name(kind): kind
    for kind in vars(events).values()
    if isinstance(kind, type) and issubclass(kind, Event)
}


def dump(value: object) -> Any:
    if isinstance(value, Enum):
        return value.value
    if is_dataclass(value):
        return {field.name: dump(getattr(value, field.name)) for field in fields(value)}
    if isinstance(value, frozenset | tuple):
        return [dump(item) for item in (sorted(value) if isinstance(value, frozenset) else value)]
    return value


def load(kind: type[T], data: Any) -> T:
    hint: Any = kind
    loaded: T = _loader(hint)(data)
    return loaded


@cache
def _loader(hint: Any) -> Callable[[Any], Any]:
    origin = get_origin(hint)
    if origin is UnionType:
        present = _loader(get_args(hint)[0])
        return lambda data: None if data is None else present(data)
    if origin in (tuple, frozenset):
        item = _loader(get_args(hint)[0])
        return lambda data: origin(map(item, data))
    if isinstance(hint, type) and is_dataclass(hint):
        loaders = {name: _loader(each) for name, each in get_type_hints(hint).items()}
        return lambda data: hint(**{name: loaders[name](value) for name, value in data.items()})
    convert: Callable[[Any], Any] = hint
    return convert
