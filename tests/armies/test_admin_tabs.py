"""No form of the admin saves over a change that it hasn't seen, or takes from players unasked."""

from datetime import timedelta

import pytest
from django.contrib.admin import site
from django.test import RequestFactory

from accounts.models import Invitation, SiteSettings
from armies.admin.stamps import StampedAdmin
from armies.models import Army, Commander, GameSettings, Rung, UnitType
from armies.services.armies import rename
from tests.actions import purchase, text_of
from tests.factories import CommanderFactory
from tests.panel import as_drawn, errors_of, submit

pytestmark = pytest.mark.django_db

SETTINGS = "/admin/armies/gamesettings/1/change/"
STALE = "changed elsewhere"


def page_of(row):
    return f"/admin/{row._meta.app_label}/{row._meta.model_name}/{row.pk}/change/"


def test_every_editable_model_is_stamped():
    request = RequestFactory().get("/")
    request.user = Commander(is_superuser=True)

    editable = [each for each in site._registry.values() if each.has_change_permission(request)]

    assert len(editable) >= 7
    assert [each for each in editable if not isinstance(each, StampedAdmin)] == []


@pytest.mark.parametrize(
    ("model", "first", "second"),
    [
        (Commander, {"username": "Renamed", "is_active": False}, {"email": "a@example.org"}),
        (UnitType, {"hp": 9}, {"price": 99}),
        (UnitType, {"specialities-axe-damage": 5}, {"price": 99}),
        (GameSettings, {"gold_cap": 9000}, {"starting_gold": 1}),
        (SiteSettings, {"sign_up": "closed"}, {"announcement_en": "Hello"}),
        (Invitation, {"places": 2}, {"label": "8A"}),
        (Rung, {"username_ru": "Царица"}, {"troops-axe-count": 1}),
        (Army, {"name": "First"}, {"name": "Second"}),
    ],
)
def test_the_second_of_two_tabs_is_refused(admin, commander, model, first, second):
    SiteSettings.objects.create(pk=1)
    Invitation.objects.create(label="7B")
    url = page_of(model.objects.order_by("pk").last())
    tab = as_drawn(admin.get(url))
    assert admin.post(url, tab | first).status_code == 302
    saved = as_drawn(admin.get(url))["stamp"]

    refusal = admin.post(url, tab | second)

    assert STALE in text_of(refusal)
    assert as_drawn(refusal).items() >= {(name, str(value)) for name, value in second.items()}
    assert as_drawn(admin.get(url))["stamp"] == saved


def test_neither_a_double_click_nor_play_makes_a_form_stale(admin, owner, commander):
    tab = as_drawn(admin.get(url := page_of(commander))) | {"email": "a@example.org"}
    owner.post("/armies/new/", purchase(count_axe=1))

    assert [admin.post(url, tab).status_code for _ in range(2)] == [302, 302]


def test_a_players_new_name_for_an_army_is_not_undone(admin, commander):
    army = commander.armies.first()
    tab = as_drawn(admin.get(page_of(army)))

    rename(commander, army.pk, "Wolves")

    assert STALE in text_of(admin.post(page_of(army), tab))


def test_a_revert_does_not_undo_a_later_edit_unseen(admin):
    axe = UnitType.objects.get(key="axe")
    url = f"/admin/armies/unittype/{axe.pk}/history/{axe.history.get().pk}/"
    tab = as_drawn(admin.get(url))

    submit(admin, page_of(axe), hp=9)

    assert STALE in text_of(admin.post(url, tab))
    assert submit(admin, url).status_code == 302


def test_two_rows_of_one_type_are_refused_in_words(admin, commander):
    url = page_of(commander.armies.first())
    same = as_drawn(admin.get(url))["troops-0-unit_type"]

    page = text_of(submit(admin, url, **{"troops-1-unit_type": same}))

    assert ("Two rows have the same unit type" in page, "unit_type" in page) == (True, False)


def test_a_lower_cap_says_who_loses_what_and_waits_for_a_yes(clock, client_of):
    admin = client_of(CommanderFactory(is_staff=True, is_superuser=True))
    CommanderFactory()
    clock.shift(timedelta(hours=10))

    warning = submit(admin, SETTINGS, gold_cap=600)

    assert "2 players at once lose income that they can see now: 200 gold" in text_of(warning)
    yes = as_drawn(warning) | {"consent": warning.context["adminform"].form.consent}
    assert "Gold cap: 2,000 → 60." in text_of(admin.post(SETTINGS, yes | {"gold_cap": 60}))
    assert GameSettings.load().gold_cap == 2000
    admin.post(SETTINGS, yes)
    assert GameSettings.load().gold_cap == 600


@pytest.mark.parametrize(
    ("change", "warns"),
    [
        ({"loot_percent": 4}, True),
        ({"loot_percent": 60}, False),
        ({"lost_defences_for_shield": 4}, True),
        ({"lost_defences_for_shield": 0}, True),
        ({"lost_defences_for_shield": 2}, False),
        ({"wounded_hours": 13}, True),
        ({"star_prize": 0}, True),
        ({"first_prize": 0}, True),
        ({"wars_enabled": False}, True),
        ({"march_enabled": False}, True),
        ({"cards_donsol_enabled": False}, True),
    ],
)
def test_only_a_change_for_the_worse_warns(admin, change, warns):
    assert ("Save anyway" in text_of(submit(admin, SETTINGS, **change))) == warns


def test_one_card_rule_set_stays_on(admin):
    off = {f"cards_{key}_enabled": False for key in ("battle", "scoundrel", "donsol")}

    assert list(errors_of(submit(admin, SETTINGS, **off))) == ["cards_battle_enabled"]


def test_a_form_without_its_stamp_saves_nothing(admin):
    assert STALE in text_of(submit(admin, SETTINGS, gold_cap=9000, stamp=""))
    assert GameSettings.load().gold_cap == 2000
