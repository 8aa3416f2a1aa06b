"""Describes what programs can rely on. Run it at each release, and keep the earlier files:

python -m tests.site.public_surface > tests/site/released/VERSION.json
"""

import inspect
import json
import os
import pkgutil
from enum import Enum
from importlib import import_module

import django
from django.core.management import get_commands, load_command_class
from django.urls import URLResolver, get_resolver

PACKAGES = (
    "rules.cards",
    "rules.cards.solver",
    "rules.cards.coach",
    "rules.cards.review",
    "rules.war",
    "battles.forecast",
)
APPS = ("armies", "battles", "battleofcards", "fronts", "heroes_site")


def surface():
    return {"names": _names(), "routes": sorted(_routes(get_resolver())), "flags": _flags()}


def _names():
    """Each public name and member, with its parameters if it is called, or its enum value."""
    found = {"rules.cards.history.History": pkgutil.resolve_name("rules.cards.history.History")}
    for package in map(import_module, PACKAGES):
        found |= {f"{package.__name__}.{name}": getattr(package, name) for name in package.__all__}
    errors = [pkgutil.resolve_name("rules.errors.RuleError")]
    for error in errors:
        found[f"{error.__module__}.{error.__name__}"] = error
        errors += error.__subclasses__()
    for name, kind in list(found.items()):
        if inspect.isclass(kind):
            members = kind.__members__ if issubclass(kind, Enum) else _own_members(kind)
            found |= {f"{name}.{member}": getattr(kind, member, None) for member in members}
    return {name: _describe(value) for name, value in sorted(found.items())}


def _own_members(kind):
    ours = [base for base in kind.__mro__ if base.__module__.startswith(("rules", "battles"))]
    names = {name for base in ours for name in (*vars(base), *inspect.get_annotations(base))}
    return [name for name in names if not name.startswith("_")]


def _describe(value):
    if isinstance(value, Enum):
        return value.value if isinstance(value, str) else None
    if inspect.isclass(value) and issubclass(value, BaseException):
        value = value.__init__
    elif inspect.isclass(value) and issubclass(value, Enum):
        return None
    if not (inspect.isclass(value) or inspect.isfunction(value) or inspect.ismethod(value)):
        return None
    marks = {inspect.Parameter.KEYWORD_ONLY: "*"}
    return [
        marks.get(each.kind, "") + each.name + ("" if each.default is each.empty else "=")
        for each in inspect.signature(value).parameters.values()
    ]


def _routes(resolver, prefix="/"):
    for entry in resolver.url_patterns:
        if isinstance(entry, URLResolver):
            yield from _routes(entry, prefix + str(entry.pattern))
        else:
            yield prefix + str(entry.pattern)


def _flags():
    """Each command's arguments, with a `!` on those that must be given."""
    return {
        name: sorted(
            flag + "!" * action.required
            for action in load_command_class(app, name).create_parser("", name)._actions
            for flag in action.option_strings or [action.dest]
        )
        for name, app in get_commands().items()
        if app in APPS
    }


if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "heroes_site.settings")
    django.setup()
    print(json.dumps(surface(), indent=1))
