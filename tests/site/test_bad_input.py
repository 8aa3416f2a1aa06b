"""Junk in any field of any page is refused in words, and changes nothing."""

import re

import pytest
from django.db import transaction
from django.utils.html import strip_tags
from django.utils.http import MAX_URL_REDIRECT_LENGTH

from armies.models import Army, Commander, Troop, UnitType
from battleofcards.models import CardGame
from battles.models import Battle
from tests.actions import hidden, purchase
from tests.factories import ArmyFactory
from tests.site.test_every_route import MARKUP

JUNK = ["\x00", "9" * 40, "", "-1", "²", MARKUP, "x" * 2000]
FIELDS = """q page step army left right into armies rules line me next sample a.axe
move game stamp name order count_axe hire_axe press username password abandon language"""
#: What its refusal says, by field.
CAUSES = {
    "stamp": "Things have changed|out of date",
    "prices": "prices have changed",
    "count_axe": "Axeman: |at least one warrior|how many warriors",
    "into": "no longer there|required",
    "armies": "no longer there",
    "order": "order was not saved|required|at most 500 characters",
    "army": "Your army: ",
    "rules": "Ground: ",
    "game": "had moved on",
    "step": "had moved on",
    "move": "not a move",
}


def notices(response):
    found = re.findall(r'(?s)<(\w+)[^>]* role="(?:alert|status)"[^>]*>(.*?)</\1>', response.text)
    return " ".join(strip_tags(words) for _, words in found)


def state(client):
    models = (Army, Troop, Battle, CardGame)
    gold = list(Commander.objects.values_list("pk", "gold", "rating").order_by("pk"))
    return [
        gold,
        client.session.game,
        *(list(each.objects.order_by("pk").values()) for each in models),
    ]


def good_forms(world, owner):
    army, game = Army.objects.get(pk=world.army.pk), owner.session.game
    other, rung = ArmyFactory(commander=world.commander), Army.objects.get(commander__ladder_rank=1)
    counts = {"stamp": army.version, "count_axe": 1}
    attack = f"/battles/attack/{rung.pk}/"
    return {
        f"/armies/{army.pk}/split/": counts,
        f"/armies/{army.pk}/dismiss/": counts,
        "/armies/new/": purchase(count_axe=1),
        "/armies/merge/": {"into": army.pk, "armies": other.pk},
        f"/armies/{army.pk}/order/": {
            "order": ",".join(each.key for each in army.load(UnitType.objects.by_key()).line[::-1])
        },
        attack: {
            "army": other.pk,
            "rules": "basic",
            "stamp": hidden(owner.get(f"{attack}?army={other.pk}"), "stamp"),
            "count_axe": 1,
        },
        "/cards/": {"game": game.token, "step": game.step, "move": "JH"},
    }


def test_junk_in_one_field_of_a_good_form_is_refused(world, owner):
    """One field at a time, or the first check would hide all the others."""
    forms = good_forms(world, owner)
    before = state(owner)
    for url, form in forms.items():
        for field in form:
            for junk in JUNK:
                said = notices(owner.post(url, form | {field: junk}, follow=True))
                assert re.search(f"{CAUSES[field]}|Null characters", said), (url, field, junk[:9])
        assert state(owner) == before, url
        with transaction.atomic():
            owner.post(url, form)
            assert state(owner) != before, f"{url} was no good form"
            transaction.set_rollback(True)


@pytest.mark.parametrize(
    "junk",
    [JUNK[0], *(pytest.param(junk, marks=pytest.mark.full) for junk in JUNK[1:])],
    ids=lambda junk: repr(junk[:9]),
)
def test_no_junk_breaks_a_page(world, client, owner, admin, junk):
    data = dict.fromkeys(FIELDS.split(), junk)
    for visitor in (client, owner):
        for url in sorted(world.pages, key=lambda url: "logout" in url):
            page = visitor.get(url, data)
            if page.status_code == 400:
                # The sign-in page's address would have to hold all of this one.
                assert len(page.request["QUERY_STRING"]) > MAX_URL_REDIRECT_LENGTH, url
                assert "The request was too large" in page.text
            else:
                assert page.status_code in (200, 302, 404), url
            assert visitor.post(url, data).status_code in (200, 204, 302, 404, 405), url
    for url in world.admin_pages:
        assert admin.get(url, {"q": junk}).status_code in (200, 302), url
