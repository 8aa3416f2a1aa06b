"""What import-linter can't say, as it sees Django as one package."""

import ast
from pathlib import Path

ROOT = Path(__file__).parents[2]
HTTP_AND_HTML = (
    "django.contrib.messages",
    "django.http",
    "django.shortcuts",
    "django.template",
    "django.utils.html",
    "django.utils.safestring",
)


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


def test_services_queries_and_models_know_no_request_and_no_html():
    modules = [
        path
        for app in ("armies", "accounts", "battles", "battleofcards", "fronts", "march", "circles")
        for room in ("services", "queries", "models")
        for pattern in (f"{room}.py", f"{room}/*.py")
        for path in (ROOT / app).glob(pattern)
    ]

    found = [
        (path, name)
        for path in modules
        for name in imports_of(path)
        if name.startswith(HTTP_AND_HTML)
    ]

    assert len(modules) > 20
    assert found == []
