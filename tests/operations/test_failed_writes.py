"""Each SQL write of each action is failed in turn."""

from datetime import timedelta
from itertools import count

import pytest
from django.apps import apps
from django.contrib.auth.tokens import default_token_generator
from django.db import connection
from django.utils import timezone
from django.utils.http import urlsafe_base64_encode

from armies.models import Army, Commander
from battleofcards.models import DailyDeal
from heroes_lib.models import RateWindow
from tests.actions import attack, deal, everyone, orders_for, play, purchase
from tests.factories import PASSWORD, ArmyFactory
from tests.operations.writes import FailingWrite
from tests.panel import as_drawn

pytestmark = pytest.mark.django_db(transaction=True)

DECK = "5D 7C 6S 7S 2H 3H"
NEW_PASSWORDS = dict.fromkeys(["new_password1", "new_password2"], "battery-staple-7")


def everything():
    """Every row but the rate limits', which count attempts, whether they succeed or not."""
    models = set(apps.get_models()) - {RateWindow}
    return {model: list(model._base_manager.order_by("pk").values()) for model in models}


def each_failure(client, path, form):
    """Posts with the first write failing, then the second, and so on until it gets through."""
    client.raise_request_exception = False
    for number in count(1):
        with connection.execute_wrapper(failure := FailingWrite(number)):
            response = client.post(path, form)
        if not failure.failed_sql:
            assert response.status_code == 302
            return
        assert response.status_code >= 400, f"The failure was hidden: {failure.failed_sql}"
        yield failure.failed_sql


def table_form(client, **button):
    game = client.session.game
    return "/cards/", {"game": game.token, "step": game.step, **button}


def army_form(commander, page, **fields):
    army = commander.armies.first()
    return f"/armies/{army.pk}/{page}/", {"stamp": army.version, **fields}


def attack_form(commander, target):
    army = ArmyFactory(commander=commander, troops={"cavalry": 90})
    rules = "basic" if target.ground else "tactical"
    orders = {"army": army.pk, "rules": rules, "stamp": orders_for(army, target).stamp.dumps()}
    return f"/battles/attack/{target.pk}/", orders | everyone(army)


# Each of these prepares an action, and returns the address and the form that carry it out.


def rename(client, commander):
    return army_form(commander, "rename", name="Wolves")


def reorder(client, commander):
    return army_form(commander, "order", order="cavalry,axe")


def split(client, commander):
    return army_form(commander, "split", count_axe=5)


def dismiss(client, commander):
    return army_form(commander, "dismiss", count_axe=5)


def merge(client, commander):
    into, joining = commander.armies.all()
    return "/armies/merge/", {"into": into.pk, "armies": joining.pk}


def recruit_with_income_due(client, commander):
    Commander.objects.update(income_counted_at=timezone.now() - timedelta(hours=3))
    return army_form(commander, "recruit", **purchase(count_axe=5))


def raise_an_army(client, commander):
    return "/armies/new/", purchase(count_axe=5)


def call_the_militia(client, commander):
    commander.armies.all().delete()
    return "/armies/militia/", {}


def attack_a_player(client, commander):
    return attack_form(commander, ArmyFactory(troops={"axe": 50}))


def attack_a_computer(client, commander):
    return attack_form(commander, Army.objects.get(commander__ladder_rank=1))


def read_the_reports(client, commander):
    attack(ArmyFactory(), commander.armies.first())
    return "/battles/reports/read/", {}


def start_as_a_guest(client, commander):
    client.cookies.clear()
    return "/cards/new/", {}


def abandon_for_the_daily_deal(client, commander):
    DailyDeal.objects.create(day=timezone.now().date(), deck=DECK)
    return "/cards/daily/", {"abandon": deal(client, DECK).token}


def move(client, commander):
    deal(client, DECK)
    return table_form(client, move="5D")


def undo(client, commander):
    deal(client, DECK)
    play(client, "5D")
    return "/cards/undo/", table_form(client)[1]


def hint(client, commander):
    deal(client, DECK)
    return "/cards/hint/", table_form(client)[1]


def win_gold(client, commander):
    deal(client, "2D")
    return table_form(client, move="2D")


def sign_up_in_mid_game(client, commander):
    client.cookies.clear()
    deal(client, DECK)
    return "/accounts/signup/", {"username": "Olga", "password1": PASSWORD, "password2": PASSWORD}


def sign_in_in_mid_game(client, commander):
    client.cookies.clear()
    deal(client, DECK)
    return "/accounts/login/", {
        "username": commander.username,
        "password": PASSWORD,
        "guest": "mine",
    }


def change_the_password(client, commander):
    deal(client, DECK)
    return "/accounts/password/", {"old_password": PASSWORD, **NEW_PASSWORDS}


def reset_the_password(client, commander):
    commander.refresh_from_db()
    client.cookies.clear()
    code = urlsafe_base64_encode(str(commander.pk).encode())
    token = default_token_generator.make_token(commander)
    return client.get(f"/accounts/reset/{code}/{token}/").url, NEW_PASSWORDS


def sign_out_in_mid_game(client, commander):
    deal(client, DECK)
    return "/accounts/logout/", {}


def delete_the_account(client, commander):
    deal(client, DECK)
    attack(ArmyFactory(), commander.armies.first())
    return "/accounts/delete/", {"password": PASSWORD}


@pytest.mark.usefixtures("clock")
@pytest.mark.parametrize(
    "prepare",
    [
        *(rename, reorder, split, dismiss, merge),
        *(recruit_with_income_due, raise_an_army, call_the_militia),
        *(attack_a_player, attack_a_computer, read_the_reports),
        *(start_as_a_guest, abandon_for_the_daily_deal, move, undo, hint, win_gold),
        *(sign_up_in_mid_game, sign_in_in_mid_game, change_the_password, reset_the_password),
        *(sign_out_in_mid_game, delete_the_account),
    ],
)
def test_an_action_happens_whole_or_not_at_all(prepare, owner, commander):
    path, form = prepare(owner, commander)
    before, cookies = everything(), session_cookie(owner)
    for sql in each_failure(owner, path, form):
        assert everything() == before, sql
        assert session_cookie(owner) == cookies, sql
    assert everything() != before


def session_cookie(client):
    return (cookie := client.cookies.get("sessionid")) and cookie.value


def test_an_admins_edit_and_its_history_are_saved_together(admin):
    army = ArmyFactory(troops={"axe": 10})
    form = as_drawn(admin.get(f"/admin/armies/army/{army.pk}/change/")) | {"name": "Wolves"}
    form |= {"troops-TOTAL_FORMS": 1, "troops-INITIAL_FORMS": 1, "troops-0-unit_type": "axe"}
    form |= {"troops-0-id": army.troops.get().pk, "troops-0-count": 20}
    before = everything()
    for sql in each_failure(admin, f"/admin/armies/army/{army.pk}/change/", form):
        assert everything() == before, sql
    assert army.counts() == {"axe": 20}
