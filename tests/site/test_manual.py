"""The manual's examples run, and what it points to exists."""

import io
import re
import shlex
from pathlib import Path

import pytest
from django.core.management import call_command, get_commands

from heroes_site.environment import VARIABLES
from heroes_site.settings import RATE_LIMITS

ROOT = Path(__file__).parents[2]
PAGES = {
    path: path.read_text(encoding="utf-8") for path in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]
}


def blocks(language):
    return [
        pytest.param(code, id=path.name)
        for path, text in PAGES.items()
        for code in re.findall(f"```{language}\n(.*?)```", text, re.DOTALL)
    ]


def headings(path):
    titles = re.findall("^#+ (.+)", PAGES[path], re.MULTILINE)
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


@pytest.mark.parametrize("code", blocks("python"))
def test_a_python_example_runs_and_gives_what_its_comments_say(code):
    checked = re.sub(
        r"^(\S.*?)  # ([-\d(\[{'\"].*)$", r"assert (\1) == (\2)", code, flags=re.MULTILINE
    )

    exec(checked, {})


@pytest.mark.parametrize("session", blocks("console"))
def test_a_command_prints_what_is_shown(db, monkeypatch, session):
    """A … stands for whatever varies."""
    for example in session.replace("\\\n", "").split("$ ")[1:]:
        line, _, shown = example.partition("\n")
        words = shlex.split(line)
        typed = io.BytesIO(words[1].encode() if words[0] == "echo" else b"")
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BufferedReader(typed)))

        call_command(*words[words.index("run.py") + 1 :], stdout=(printed := io.StringIO()))

        assert re.fullmatch(re.escape(shown).replace("…", ".*"), printed.getvalue(), re.DOTALL), (
            line
        )


def test_every_link_file_benchmark_and_command_named_exists():
    missing = []
    for page, text in PAGES.items():
        for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
            target = (page.parent / name).resolve() if name else page
            if not target.exists() or (anchor and anchor not in headings(target)):
                missing.append((page.name, name, anchor))
        paths = re.findall(r"`((?:\w+/)+[\w.]+\.(?:py|html|js|css|svg))`", text)
        paths += [
            name.replace(".", "/")
            for name in re.findall(r"python -m ((?:benchmarks|tests)[\w.]+)", text)
        ]
        missing += [(page.name, path) for path in paths if not any(ROOT.glob(f"{path}*"))]
        commands = re.findall(r"(?:python3 run\.py|^heroes) ([a-z_]+)", text, re.MULTILINE)
        missing += [(page.name, name) for name in commands if name not in {"test", *get_commands()}]

    assert not missing, "\n".join(map(str, missing))


def test_the_hosts_variables_and_rate_limits_are_listed():
    assert set(VARIABLES) == set(
        re.findall(r"^\| `([A-Z_]+)` \|", PAGES[ROOT / "docs/deployment.md"], re.MULTILINE)
    )
    rows = re.findall(r"`(\w+)` \|.*\| (\d+) / (\d+) \|", PAGES[ROOT / "docs/maintenance.md"])
    assert {name: (int(most), int(seconds)) for name, most, seconds in rows} == RATE_LIMITS
