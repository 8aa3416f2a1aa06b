import re
import shutil
from contextlib import chdir
from pathlib import Path

import polib
import pytest
from django.core.management import call_command
from django.utils import translation

from armies.display.armies import army_choices
from armies.models import Army, UnitType
from tests.actions import attack, text_of
from tests.factories import CommanderFactory
from tests.site.world import build_world

ROOT = Path(__file__).parents[2]
CATALOG = Path("locale/ru/LC_MESSAGES/django.po")
RUSSIAN = {"Accept-Language": "ru-RU,ru;q=0.9,en;q=0.5"}
#: Names and keys that are written in Latin letters in Russian too.
LATIN = {"Scoundrel", "Donsol", "Hundred", "Rabbits", "UTC", "Shift", "Page", "Down", "cookie"}
#: The names of time zones.
UNTRANSLATED = r'(?s)<select[^>]* translate="no".*?</select>'
PLACEHOLDER = r"%\(\w+\)s|\{\w+\}"


def messages(path):
    return {(entry.msgctxt, entry.msgid, entry.msgid_plural) for entry in polib.pofile(path)}


@pytest.mark.skipif(not shutil.which("xgettext"), reason="GNU gettext is not installed")
def test_the_catalog_has_exactly_the_strings_of_the_source(tmp_path, settings):
    for folder in (
        "armies",
        "accounts",
        "battles",
        "battleofcards",
        "fronts",
        "march",
        "circles",
        "heroes_lib",
        "heroes_site",
        "templates",
    ):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    settings.LOCALE_PATHS = [tmp_path / "locale"]

    with chdir(tmp_path):
        call_command("makemessages", locale=["ru"], verbosity=0)

    assert messages(tmp_path / CATALOG) == messages(ROOT / CATALOG)


def test_every_string_is_translated_with_its_placeholders():
    def placeholders(text):
        return set(re.findall(PLACEHOLDER, text))

    for entry in polib.pofile(ROOT / CATALOG):
        assert entry.translated(), entry.msgid
        for text in entry.msgstr_plural.values() or [entry.msgstr]:
            has_words = re.search("[a-z]", re.sub(PLACEHOLDER, "", entry.msgid), re.IGNORECASE)
            assert re.search("[а-яё]", text, re.IGNORECASE) or not has_words, entry.msgid
            assert placeholders(text) == placeholders(entry.msgid), entry.msgid


def test_the_compiled_catalog_is_current():
    def contents(catalog):
        return {(each.msgctxt, each.msgid): (each.msgstr, each.msgstr_plural) for each in catalog}

    compiled = polib.mofile(ROOT / CATALOG.with_suffix(".mo"))

    assert contents(compiled) == contents(polib.pofile(ROOT / CATALOG))


def test_no_english_is_left_on_a_russian_page(client, client_of):
    with translation.override("ru"):
        commander = CommanderFactory(username="Иван")
        owner = client_of(commander)
        world = build_world(commander, owner, enemy="Ольга", army_name="Красная рать")

    for url in world.pages:
        for visitor in (client, owner):
            response = visitor.get(url, headers=RUSSIAN, follow=True)
            if "html" in response["Content-Type"] and response.content:
                response.content = re.sub(UNTRANSLATED, "", response.text)
                labels = re.findall(r'(?:aria-label|title)="([^"]*)"', response.content.decode())
                prose = re.sub(r"http://\S+", "", " ".join([text_of(response), *labels]))
                words = set(re.findall("[A-Za-z]{3,}", prose))
                switch = {"English"} if "</footer>" in response.text else set()
                assert words - LATIN == switch, url


@pytest.mark.parametrize(
    ("size", "words"),
    [(1, "1 воин"), (2, "2 воина"), (5, "5 воинов"), (11, "11 воинов"), (21, "21 воин")],
)
def test_russian_plurals(commander, size, words):
    with translation.override("ru"):
        assert (
            army_choices([Army(commander=commander, name="А", size=size)])[0][1] == f"А · {words}"
        )


def test_the_switch_outranks_the_browser_and_leaves_the_session_alone(client, db):
    assert "Битва карт" in text_of(client.get("/", headers=RUSSIAN))

    response = client.post("/language/", {"language": "en", "next": "/cards/rules/"})

    assert (response.url, list(response.cookies)) == ("/cards/rules/", ["django_language"])
    assert "Battle of Cards" in text_of(client.get("/", headers=RUSSIAN))


def test_a_report_reads_in_its_viewers_language(client, commander):
    UnitType.objects.filter(key="axe").update(name_ru="Секирщик")
    url = attack(
        commander.armies.first(), Army.objects.get(commander__ladder_rank=1)
    ).get_absolute_url()

    assert {"Секирщик", "Пугало", "Побеждает"} <= set(
        text_of(client.get(url, headers=RUSSIAN)).split()
    )
    assert {"Axeman", "Scarecrow", "wins"} <= set(text_of(client.get(url)).split())


@pytest.mark.full
def test_russian_numbers_never_reach_a_drawing(world, owner):
    for url in world.pages:
        page = owner.get(url, headers=RUSSIAN).getvalue().decode()
        assert not re.search(r' (x|y|[xy][12]|c[xy]|width)="[^"]*[,\u00a0]', page), url


def test_the_admins_own_sentences_are_grammatical_in_russian(admin):
    page = text_of(admin.get("/admin/armies/commander/", headers=RUSSIAN))

    assert "Добавить: полководец" in page
    assert "Добавить полководец" not in page
    assert "Locked Out" not in text_of(admin.get("/admin/axes/accessattempt/", headers=RUSSIAN))
