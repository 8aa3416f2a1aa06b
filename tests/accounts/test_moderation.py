import json

import pytest
from django.contrib.admin import site
from django.db.models import Sum

from armies.models import Commander
from battleofcards.models import CardGame
from battleofcards.queries.daily import leaderboard
from battles.models import Battle
from tests.accounts.test_accounts import sign_in, sign_up
from tests.actions import attack, purchase, text_of
from tests.factories import ArmyFactory, CommanderFactory
from tests.panel import as_drawn, errors_of, submit
from tests.site.world import build_world

pytestmark = pytest.mark.django_db


def page(commander, name="change"):
    return f"/admin/armies/commander/{commander.pk}/{name}/"


@pytest.fixture
def moderator(admin, client_of):
    helper = CommanderFactory(username="Helper")
    submit(admin, page(helper), is_moderator="on")
    return client_of(helper)


def test_a_moderator_can_do_nothing_else(moderator, world, commander):
    Commander.objects.filter(pk=commander.pk).update(email="ivan@example.org")
    boss = Commander.objects.named("Boss").get()
    lists = [
        f"/admin/{model._meta.app_label}/{model._meta.model_name}/" for model in site._registry
    ]

    opened = {url for url in lists if moderator.get(url, follow=True).status_code == 200}

    assert opened == {
        "/admin/armies/commander/",
        "/admin/battleofcards/cardgame/",
        "/admin/battles/battle/",
        "/admin/circles/circle/",
        "/admin/circles/member/",
        "/admin/fronts/entry/",
        "/admin/march/run/",
    }
    for name in ("change", "password", "delete", "gold"):
        assert moderator.post(page(commander, name), {"post": "yes"}).status_code == 403, name
    assert "example.org" not in text_of(moderator.get(page(commander)))
    assert moderator.get("/admin/armies/commander/?q=example").context["cl"].result_count == 0
    for query in ("armies/commander/?email__gt=i", "battleofcards/cardgame/?deck__gt=5"):
        assert moderator.get(f"/admin/{query}").status_code == 400
    assert "Last backup" not in text_of(moderator.get("/admin/"))
    moderator.post(page(boss, "ban"), {"reason": "Mutiny"})
    assert Commander.objects.get(pk=boss.pk).is_active


def test_a_ban_signs_out_gives_its_reason_and_can_be_lifted(moderator, commander, owner):
    submit(moderator, page(commander, "ban"), reason="Rude")

    assert owner.get("/armies/").status_code == 302
    assert "The reason given: Rude" in text_of(sign_in("Ivan"))
    assert "Banned: Rude" in text_of(moderator.get(page(commander, "history")))
    submit(moderator, page(commander, "lift-ban"))
    assert sign_in("Ivan").status_code == 302


def test_an_admin_cannot_shut_themselves_out(admin):
    boss = Commander.objects.named("Boss").get()
    ticked = {"action": "delete_selected", "_selected_action": boss.pk, "post": "yes"}

    admin.post(page(boss), {"username": "Boss"})
    admin.post(page(boss, "ban"), {"reason": "Tired"})
    admin.post(page(boss, "delete"), {"post": "yes"})
    admin.post("/admin/armies/commander/", ticked)

    assert admin.get("/admin/armies/rung/").status_code == 200


def test_a_rename_for_abuse_hides_the_old_name_everywhere(moderator, admin, client_of):
    rude = CommanderFactory(username="Stinker")
    owner = client_of(rude)
    world = build_world(rude, owner, army_name="Host")
    owner.post("/armies/new/", purchase(count_axe=1, name="STINKERS"))
    victor = ArmyFactory(troops={"axe": 150})
    lost = attack(victor, ArmyFactory(commander=rude, name="Stinker's own", troops={"sword": 150}))
    assert victor.commander.ledger.filter(note="Stinker").exists()

    submit(moderator, page(rude, "rename"), name="Daisy")

    urls = [*world.pages, lost.get_absolute_url()]
    visits = [(client, url) for client in (owner, client_of(victor.commander)) for url in urls]
    visits += [(admin, url) for url in world.admin_pages]
    assert [url for client, url in visits if b"stinker" in client.get(url).getvalue().lower()] == []
    assert "Daisy" in text_of(owner.get(lost.get_absolute_url()))
    assert victor.commander.ledger.filter(note="Daisy").exists()
    found = admin.get("/admin/battles/battle/?q=daisy").context["cl"].result_count
    assert found == Battle.objects.of(rude).count() > 3


def test_a_hidden_name_still_signs_its_owner_in_and_is_nobody_elses(moderator, commander, client):
    submit(moderator, page(commander, "rename"), name="Daisy")

    assert "changed your name to Daisy" in text_of(sign_in("ivan", follow=True))
    Commander.objects.filter(pk=commander.pk).update(date_joined="2020-01-01 00:00Z")
    assert errors_of(sign_up(client, "Ivаn")) == {"username": ["This name is taken."]}
    assert list(errors_of(submit(moderator, page(commander, "rename"), name="Boss"))) == ["name"]


def test_the_name_of_a_deleted_account_can_be_hidden_too(moderator):
    army = ArmyFactory(commander__username="Stinker")
    battle = attack(army, ArmyFactory(commander__username="Olga"))
    army.commander.delete()

    moderator.post(
        "/admin/battles/battle/", {"action": "hide_deleted", "_selected_action": battle.pk}
    )

    stored = json.dumps(Battle.objects.values().get(), default=str).lower()
    assert ("stinker" in stored, "olga" in stored) == (False, True)


def test_a_struck_score_leaves_the_leaderboard_and_can_return(moderator, world, owner):
    url, day = f"/admin/battleofcards/cardgame/{world.game.pk}/", world.game.daily_id
    assert list(errors_of(submit(moderator, f"{url}strike/", reason=" "))) == ["reason"]

    submit(moderator, f"{url}strike/", reason="Solver")

    assert not leaderboard(day).exists()
    assert "Solver" in text_of(owner.get(f"/cards/daily/{day}/"))
    assert "Solver" in text_of(moderator.get("/admin/battleofcards/cardgame/?board=struck"))
    page = text_of(moderator.get(f"{url}change/"))
    assert "Solver" in page
    assert "+00:00" not in page
    submit(moderator, f"{url}restore/")
    assert leaderboard(day).get() == world.game


def test_gold_moves_through_the_ledger_once_for_each_form(admin, commander, owner):
    url = page(commander, "gold")
    form = as_drawn(admin.get(url)) | {"amount": "1 000", "reason": "Won the cup"}

    assert [admin.post(url, form).status_code for _ in range(2)] == [302, 302]
    submit(admin, url, amount="−200", reason="A fine")
    too_much = submit(admin, url, amount="-1301", reason="A fine")

    commander.refresh_from_db()
    assert commander.gold == commander.ledger.aggregate(sum=Sum("amount"))["sum"] == 1300
    assert errors_of(too_much) == {"amount": ["The player has only 1,300 gold."]}
    assert "Won the cup" in text_of(owner.get("/armies/gold/"))


@pytest.mark.parametrize(
    ("whose", "by_moderator", "by_admin"),
    [("Ivan", 302, 302), ("Helper", 403, 302), ("Boss", 403, 403)],
)
def test_every_action_follows_the_one_rule_of_who_may_act_on_whom(
    moderator, admin, commander, whose, by_moderator, by_admin
):
    player = Commander.objects.named(whose).get()
    game = CardGame.objects.create(player=player, first_attempt=True, score=5)
    on_game = f"/admin/battleofcards/cardgame/{game.pk}"
    urls = [f"{on_game}/strike/", f"{on_game}/restore/", page(player, "rename")]
    urls += [page(player, "ban"), page(player, "lift-ban")]

    for client, status in (moderator, by_moderator), (admin, by_admin):
        form = {"reason": "Rude", "name": f"Renamed {status} {client is admin}"}
        assert [client.post(url, form).status_code for url in urls] == [status] * len(urls)


def test_a_hidden_name_stays_taken_when_its_account_is_deleted(moderator, commander, client):
    submit(moderator, page(commander, "rename"), name="Daisy")
    commander.delete()

    assert errors_of(sign_up(client, "ivan")) == {"username": ["This name is taken."]}


def test_a_rename_spares_armies_that_only_contain_the_name_and_is_told_once(moderator, client_of):
    van = CommanderFactory(username="Van")
    owner = client_of(van)
    ArmyFactory(commander=van, name="Van's own")

    submit(moderator, page(van, "rename"), name="Daisy")

    assert {army.name for army in van.armies.all()} == {"Vanguard", "Home guard", "Daisy"}
    told = ["changed your name to Daisy" in text_of(owner.get("/armies/")) for _ in range(2)]
    assert told == [True, False]


def test_the_page_that_confirms_a_deletion_counts_games_and_lists_none(admin, commander):
    CardGame.objects.bulk_create(CardGame(player=commander, rules="donsol") for _ in range(30))

    text = text_of(admin.get(page(commander, "delete")))

    assert ("Card games: 30" in text, "Donsol" in text) == (True, False)
