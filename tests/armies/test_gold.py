from datetime import timedelta

import pytest

from armies.models import Commander, UnitType
from tests.actions import hidden, purchase, text_of
from tests.downloads import downloaded
from tests.factories import CommanderFactory, configure


@pytest.fixture
def commander(db, clock):
    configure(starting_gold=500, gold_per_hour=20, gold_cap=600, militia_size=20)
    for key, price in {"archer": 10, "axe": 13, "cavalry": 19}.items():
        UnitType.objects.filter(key=key).update(price=price)
    return CommanderFactory(armies=[{"axe": 1}])


def gold_shown(client):
    return client.get("/armies/").context["purse"].gold


def ledger(commander):
    return list(commander.ledger.order_by("pk").values_list("reason", "amount", "balance"))


def recruit(client, url, **data):
    return client.post(url, purchase(stamp=hidden(client.get(url), "stamp")) | data, follow=True)


@pytest.mark.parametrize(("minutes", "gold"), [(59, 500), (60, 520), (239, 560), (9000, 600)])
def test_gold_grows_by_the_hour_up_to_the_cap(owner, clock, minutes, gold):
    clock.shift(timedelta(minutes=minutes))

    assert gold_shown(owner) == gold


def test_spending_keeps_the_part_of_an_hour_already_waited(owner, clock):
    clock.shift(timedelta(minutes=90))
    recruit(owner, "/armies/new/", count_archer=10)
    clock.shift(timedelta(minutes=30))

    assert gold_shown(owner) == 500 + 20 - 100 + 20


def test_hours_spent_at_the_cap_are_not_paid_later(owner, clock):
    clock.shift(timedelta(days=5))
    recruit(owner, "/armies/new/", count_archer=50)

    assert gold_shown(owner) == 100


def test_the_ledger_adds_up_to_the_gold_shown(owner, commander, clock):
    army = commander.armies.get()
    recruit(owner, f"/armies/{army.pk}/recruit/", count_axe=2, count_cavalry=1)
    clock.shift(timedelta(hours=2))

    response = owner.get("/armies/gold/")

    assert army.counts() == {"axe": 3, "cavalry": 1}
    assert ledger(commander) == [("start", 500, 500), ("recruits", -45, 455), ("income", 40, 495)]
    assert response.context["purse"].gold == response.context["page"].object_list[0].balance == 495


def test_a_new_army_is_raised_once_for_a_form_sent_twice(owner, commander):
    data = purchase(count_axe=2, name="Second")
    owner.post("/armies/new/", data)

    assert "sent twice" in text_of(owner.post("/armies/new/", data))
    assert (commander.armies.filter(name="Second").count(), gold_shown(owner)) == (1, 474)


@pytest.mark.parametrize(
    ("data", "cause"),
    [({"count_archer": 51}, "cost 510 gold, and you have 500"), ({}, "Enter how many")],
)
def test_a_refused_purchase_names_the_cause(owner, commander, data, cause):
    assert cause in text_of(recruit(owner, "/armies/new/", **data))
    assert (commander.armies.count(), gold_shown(owner)) == (1, 500)


def test_all_i_can_afford_allows_for_the_other_types_typed(owner):
    page = recruit(owner, "/armies/new/", count_archer=10, press="more.count_cavalry", step="all")
    form = page.context["form"]

    assert (form.counts["cavalry"], form.gold_left) == (21, 1)
    assert gold_shown(owner) == 500


def test_a_commander_with_nothing_fields_a_militia_at_once_but_only_one(owner, commander):
    Commander.objects.filter(pk=commander.pk).update(gold=0)
    commander.armies.all().delete()

    owner.post("/armies/militia/")
    again = owner.post("/armies/militia/", follow=True)

    assert commander.armies.get().counts() == {"archer": 20}
    assert "only to a commander with no army" in text_of(again)


def test_saving_an_account_never_writes_back_stale_gold(owner, commander):
    recruit(owner, "/armies/new/", count_archer=10)

    commander.email = "ivan@example.org"
    commander.save()

    commander.refresh_from_db()
    assert (commander.gold, commander.email) == (400, "ivan@example.org")


def test_nobody_pays_a_price_that_they_were_not_shown(owner):
    shown = hidden(owner.get("/armies/new/"), "prices")
    UnitType.objects.filter(key="archer").update(price=40)

    refusal = recruit(owner, "/armies/new/", count_archer=10, prices=shown)

    assert "The prices have changed" in text_of(refusal)
    assert gold_shown(owner) == 500
    recruit(owner, "/armies/new/", count_archer=10, prices=hidden(refusal, "prices"))
    assert gold_shown(owner) == 100


def test_a_download_counts_the_income_not_yet_entered(owner, clock):
    clock.shift(timedelta(hours=2))

    data = downloaded(owner)

    assert data["account"]["gold"] == sum(row["amount"] for row in data["ledger"]) == 540


def test_saving_a_commander_saves_a_changed_gold_and_rating(commander):
    commander.gold, commander.rating = 7, 1234
    commander.save()

    assert Commander.objects.values_list("gold", "rating").get(pk=commander.pk) == (7, 1234)
