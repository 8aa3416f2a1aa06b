from importlib import import_module

import pytest
from django.apps import apps
from django.core.exceptions import ValidationError
from django.db import connection
from django.test import Client

from armies.models import Commander, UnitType
from tests.accounts.test_accounts import sign_in, sign_up
from tests.factories import CommanderFactory, UnitTypeFactory

pytestmark = pytest.mark.django_db

CYRILLIC_A = "\N{CYRILLIC SMALL LETTER A}"


def errors_at_sign_up(name):
    response = sign_up(Client(), name)
    return response.context["form"].errors["username"] if response.status_code == 200 else []


def signed_in_as(name):
    return sign_in(name).wsgi_request.user


@pytest.mark.parametrize(
    ("taken", "name"),
    [
        ("Racer", f"R{CYRILLIC_A}cer"),
        ("Racer", f"r{CYRILLIC_A.upper()}CER"),
        ("Сергей", "Cергей"),
        ("BOB", "ВОВ"),
        ("Bill", "BiII"),
        ("Otto", "0tto"),
        ("علي", "علی"),
        ("Anna", "0ld Scarecrow"),
        ("Anna", "Cтарое Пугало"),
    ],
)
def test_a_name_that_looks_like_another_is_refused(taken, name):
    CommanderFactory(username=taken)

    assert errors_at_sign_up(name) == ["This name looks too much like one that is taken."]


def test_names_that_draw_nothing_or_hide_something_are_refused():
    names = ["\u2065", "\u200b", "\u200c", "\u3164", "\u2800", "\u0301", "\U0001d159", "\ue000"]
    names += ["a\u2065", "a\u202eb", "a\U000e0041", "z" + "\u0336" * 20]

    assert [name for name in names if not errors_at_sign_up(name)] == []


def test_real_names_are_let_in():
    names = ["علی\u200cرضا", "İlker", "Ilya", "Liya", "Вася", "Vasya", "李小龙", "क्\u200dषमा"]
    names += ["Nguyễn", "שָׁלוֹם", "Ира_2010", "👨\u200d👩\u200d👧", "❤\ufe0f", "\U0001fae8"]

    assert [name for name in names if errors_at_sign_up(name)] == []


@pytest.mark.parametrize(
    ("name", "typed"),
    [("İlker", "ilker"), ("Işık", "ışık"), ("علی\u200cرضا", "\u2068علیرضا\u2069")],
)
def test_a_name_signs_in_as_its_owner_types_it(name, typed):
    commander = CommanderFactory(username=name)

    assert signed_in_as(typed) == commander


def test_names_stored_by_an_earlier_release_keep_their_accounts():
    keys = {"İlker": "i\u0307lker", "ilker": "ilker", "Işık": "işık", "\u2065": "\u2065"}
    keys |= {"Racer": "racer", f"R{CYRILLIC_A}cer": f"r{CYRILLIC_A}cer"}
    for name, key in keys.items():
        row = Commander.objects.filter(pk=CommanderFactory().pk)
        row.update(username=name, username_key=key, username_skeleton="")

    import_module("armies.migrations.0006_keys_of_names").rewrite_keys(
        apps, connection.schema_editor()
    )

    for name in keys:
        commander = signed_in_as(name)
        assert commander.username == name
        commander.full_clean()
    assert signed_in_as("işik").username == "Işık"
    assert errors_at_sign_up("Raсer")


@pytest.mark.parametrize("name", ["Топор", "Тoпор", "ARCHER"])
def test_a_unit_type_cannot_pass_for_another_in_either_language(name):
    for names in ({"name_en": name, "name_ru": ""}, {"name_ru": name}):
        with pytest.raises(ValidationError, match="Another unit type has this name"):
            UnitTypeFactory.build(**names).clean()
    UnitType.objects.get(key="axe").clean()


@pytest.mark.parametrize("name", ["Ra\u03f2er", "RA\u03f9ER", "\uff32acer"])
def test_a_letter_is_judged_by_its_look_before_it_is_decomposed(client, name):
    CommanderFactory(username="Racer", date_joined="2020-01-01 00:00Z")

    assert list(sign_up(client, name).context["form"].errors) == ["username"]
