"""Wars of three fronts against the lords and against a friend."""

import re
from datetime import timedelta
from unittest.mock import patch

import pytest
from django.test import Client

from accounts.models import Player
from armies.models import UnitType
from fronts.forecast import hindsight
from fronts.forecast.lords import Lord, Mix, mix_of
from fronts.models import War
from fronts.models.wars import QueensMix
from fronts.services import lords
from fronts.services.wars import seal_plan
from heroes_lib.refusals import RefusedError
from heroes_site.housekeeping import clear_expired_data
from rules.war import Side
from rules.war.fronts import even_split
from tests.downloads import downloaded
from tests.factories import PASSWORD, CommanderFactory, configure
from tests.fronts.warring import all_on_basic, fields_of, open_war, seal, text

pytestmark = pytest.mark.django_db
WARS, ADMIN = "/battles/wars/", "/admin/fronts/war/"


@pytest.fixture(autouse=True)
def _quick_hindsight(monkeypatch):
    monkeypatch.setattr(hindsight, "_MOVE_SIZES", (3,))
    monkeypatch.setattr(hindsight, "_MOST_ORDERS", 1)
    monkeypatch.setattr(hindsight, "_MANY_RUNS", 20)


class TestLords:
    def test_a_guest_is_taught_loses_and_is_told_why(self, client):
        assert "Fight your first war" in text(client.get(WARS))
        assert "sessionid" not in client.cookies
        war = open_war(client)
        assert set(war.army.warriors.counts.values()) == {12}
        assert '<details class="teaching" open>' in text(client.get(war.get_absolute_url()))

        page = text(seal(client, war, all_on_basic))

        assert war.winner == Side.DEFENDER
        assert 'Defeat <span class="fronts-won">1 : 2' in page
        assert "the winner's chances were &gt;99%" in page
        assert "Guest sent nobody" in page
        assert "You won 0 of 1" in text(client.get(WARS))
        assert open_war(client).army != war.army

    def test_the_lesson_names_the_small_change(self, client):
        war = open_war(client, "ram")
        seal(client, war, all_on_basic)
        change = {"front": "armored", "troops": [["axe", 3]], "source": "basic", "order": []}
        war.hindsight["attacker"] |= {
            "closest": "armored",
            "change": change,
            "changed_chances": {"war": 0.71},
        }
        war.save()

        assert client.get(war.get_absolute_url()).context["story"].lesson == [
            "The easiest for you to turn: Walls front (Armored).",
            "Help from the Field front would have turned it: Axeman × 3.",
            "The chances of winning the war would have gone from <1% to 71%.",
        ]

    def test_an_unsealed_war_is_resumed_and_is_nobody_elses(self, owner, outsider):
        war = open_war(owner)
        assert open_war(owner) == war
        assert outsider.get(war.get_absolute_url()).status_code == 404
        assert seal(outsider, war).status_code == 404

    def test_a_sealed_plan_cannot_be_changed(self, owner):
        war = open_war(owner)
        stale = War.objects.get(pk=war.pk)
        seal(owner, war)
        fought = war.fronts

        assert "sealed already" in text(seal(owner, war, all_on_basic))
        with pytest.raises(RefusedError, match="sealed already"):
            seal_plan(stale, Player(war.first), all_on_basic(war.army.warriors))
        assert War.objects.get().fronts == fought

    def test_a_war_keeps_the_stats_of_its_day_and_a_rematch_takes_the_new(self, owner):
        war = open_war(owner)
        UnitType.objects.filter(key="axe").update(hp=50, name_en="Berserk")
        page = text(seal(owner, war))
        owner.post(f"{war.get_absolute_url()}rematch/")
        rematch = War.objects.get(previous=war)

        assert "Axeman" in page
        assert "Berserk" not in page
        assert war.fronts[2]["report"]["units"]["axe"]["stats"]["hp"] == 3
        assert [(unit.hp, count) for unit, count in rematch.army.warriors.troops][1] == (50, 12)

    def test_the_queen_studies_while_the_player_plans_and_then_plays_her_study(self, owner):
        with patch.object(lords, "in_background") as start:
            war = open_war(owner, "queen")
        start.assert_called_with(lords.study, war.army)
        only_plan = all_on_basic(war.army.warriors)
        QueensMix.objects.create(army=war.army, plans=[only_plan.record], shares=[1])

        seal(owner, war)

        assert war.plan(Side.DEFENDER).record == only_plan.record

    def test_a_plan_sealed_before_the_queen_is_ready_waits_for_her_whole_study(self, owner):
        war = open_war(owner, "queen")
        mix = Mix([all_on_basic(war.army.warriors).record], [1])
        with (
            patch.object(lords, "_mix", lords._mix.__wrapped__),
            patch.object(lords, "compute") as compute,
        ):
            compute.return_value = mix
            seal(owner, war)
        compute.assert_called_once_with(mix_of, Lord.QUEEN, war.army.warriors)
        assert [war.second_plan] == QueensMix.objects.get().plans

    def test_a_crowd_shares_two_new_studies_and_the_queen_then_takes_on_more(self):
        wars = [open_war(Client(), "queen") for _ in range(8)]
        assert {war.army.number for war in wars} <= {1, 2}
        QueensMix.objects.create(army=wars[0].army, plans=[], shares=[])
        assert sorted(lords.queens_choice(UnitType.objects.by_key())) == [1, 2, 3]


class TestPlanning:
    def test_a_plan_that_does_not_add_up_names_each_type_and_keeps_what_was_typed(self, owner):
        war = open_war(owner)
        typed = {"basic.axe": "1", "armored.spear": "30", "tactical.sword": "many"}
        fields = fields_of(even_split(war.army.warriors)) | typed | {"order": "Cavalry axe"}

        page = text(owner.post(f"{war.get_absolute_url()}seal/", fields))

        assert "Axeman: only 9 of 12 are placed" in page
        assert "Spearman: 38 are placed, but the army has only 12" in page
        assert "Sword and shield, Forest: Enter a whole number" in page
        assert all(f'name="{name}" value="{value}"' in page for name, value in typed.items())
        assert 'name="order" value="cavalry,axe,spear,sword"' in page
        assert not War.objects.fought()

    def test_without_scripts_the_buttons_work_and_the_draft_survives_a_reload(self, client):
        address = open_war(client).get_absolute_url()

        def press(button, step="all"):
            fields = client.get(address).context["form"].initial | {"press": button, "step": step}
            client.post(f"{address}draft/", fields)
            draft = client.get(address).context["form"].initial
            return [draft[f"{front}.axe"] for front in ("basic", "armored", "tactical")], draft

        assert press("more.basic.axe", "half")[0] == ["6", "", ""]
        assert press("more.armored.axe")[0] == ["6", "6", ""]
        assert press("more.tactical.axe", "one")[0] == ["5", "6", "1"]
        assert press("fewer.armored.axe")[0] == ["5", "", "1"]
        assert press("earlier.spear")[1]["order"] == "spear,axe,sword,cavalry"
        assert press("earlier.spear")[1]["order"] == "axe,sword,cavalry,spear"
        assert press("more.nowhere.axe")[0] == ["5", "", "1"]
        assert press("fill.none")[0] == ["", "", ""]


class TestFriends:
    @pytest.fixture
    def challenge(self, owner):
        seal(owner, war := open_war(owner, "friend"), all_on_basic)
        return war

    @pytest.mark.usefixtures("clock")  # The list of wars counts the minutes to midnight.
    def test_no_page_or_download_depends_on_a_sealed_plan(self, challenge, outsider, admin):
        address = challenge.get_absolute_url()
        visits = [(Client(), address), (outsider, address), (outsider, WARS), (admin, address)]
        visits += [(admin, ADMIN), (admin, f"{ADMIN}{challenge.pk}/change/")]

        def seen():
            return [re.sub(r'value="\w{64}"', "", text(each.get(url))) for each, url in visits]

        before = seen()
        War.objects.update(first_plan=even_split(challenge.army.warriors).record)

        assert seen() == before
        assert "challenges you" in before[0]
        assert downloaded(outsider)["three_fronts"]["wars"] == []

    def test_the_first_to_answer_takes_the_seat(self, challenge, owner, client, commander):
        poll = f"{challenge.get_absolute_url()}answered/"
        stale, late = War.objects.get(), Player(CommanderFactory())
        assert "sealed already" in text(seal(owner, challenge))
        assert owner.get(poll, headers={"HX-Request": "true"}).status_code == 204

        answer = seal(client, challenge)

        assert "Victory" in text(answer)
        assert answer.context["story"].name(Side.DEFENDER) == "Guest"
        with pytest.raises(RefusedError, match="answered this challenge first"):
            seal_plan(stale, late, even_split(stale.army.warriors))
        assert War.objects.get().second is None
        assert "Defeat" in text(owner.get(challenge.get_absolute_url()))
        assert "Friend wins" in text(Client().get(challenge.get_absolute_url()))
        assert owner.get(poll, headers={"HX-Request": "true"})["HX-Refresh"] == "true"

    def test_today_tells_the_challenger_until_they_look(self, challenge, owner, outsider):
        address = challenge.get_absolute_url()
        assert address not in text(owner.get("/"))

        seal(outsider, challenge)

        assert address in text(owner.get("/"))
        assert address not in text(outsider.get("/"))
        assert "your first war" not in text(outsider.get(WARS))
        owner.get(address)
        assert address not in text(owner.get("/"))

    def test_the_admin_reads_a_war_and_gets_its_address_once_it_is_fought(
        self, challenge, outsider, admin
    ):
        row = f"{ADMIN}{challenge.pk}/"
        assert "Waiting for an answer" in text(admin.get(ADMIN, {"q": "IVAN"}))
        assert challenge.token not in text(admin.get(ADMIN)) + text(admin.get(f"{row}change/"))

        seal(outsider, challenge)

        assert challenge.token in text(admin.get(ADMIN))
        for url in (f"{ADMIN}add/", f"{row}change/", f"{row}delete/"):
            assert admin.post(url, {"post": "yes"}).status_code == 403

    def test_an_unanswered_challenge_expires(self, clock, challenge, outsider):
        clock.shift(timedelta(days=7))
        assert "has expired" in text(seal(outsider, challenge))
        assert challenge.fought_at is None

    def test_both_sides_find_the_same_rematch(self, challenge, owner, outsider):
        seal(outsider, challenge)
        address = challenge.get_absolute_url()
        offered = outsider.post(f"{address}rematch/").url
        seal(outsider, War.objects.get(previous=challenge))

        assert "has sealed a plan for a rematch" in text(owner.get(address))
        for page in ("/", "/battles/wars/"):
            assert f'href="{offered}"' in text(owner.get(page))
            assert "a rematch" in text(owner.get(page))
            assert "a rematch" not in text(outsider.get(page))
        assert owner.post(f"{address}rematch/").url == offered
        assert Client().post(f"{address}rematch/").status_code == 404

    def test_deleting_an_account_leaves_the_friend_a_nameless_war(self, challenge, owner, outsider):
        seal(outsider, challenge)
        seal(owner, open_war(owner))
        seal(owner, open_war(owner, "friend"))
        assert len(downloaded(owner)["three_fronts"]["wars"]) == 3

        challenge.first.delete()

        assert list(War.objects.all()) == [challenge]
        assert "Ivan" not in text(outsider.get(challenge.get_absolute_url()))


def test_a_guests_wars_follow_them_into_an_account(client, commander):
    war = open_war(client)
    client.post("/accounts/login/", {"username": "Ivan", "password": PASSWORD, "guest": "mine"})
    assert list(War.objects.of(Player(commander))) == [war]


def test_what_guests_make_is_limited_and_cleared(clock, settings, owner):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"guest_war": (3, 86400)}
    seal(guest := Client(), open_war(guest))
    seal(owner, kept := open_war(owner))
    open_war(owner, "fox")
    answers = [Client().post(f"{WARS}new/", {"opponent": "even"}).status_code for _ in range(2)]
    assert answers == [302, 429]

    clock.shift(timedelta(days=29))
    clear_expired_data()
    assert War.objects.count() == 4
    clock.shift(timedelta(days=2))
    clear_expired_data()
    assert list(War.objects.all()) == [kept]


def test_past_a_ceiling_the_oldest_wars_of_guests_go(monkeypatch, owner):
    own, _oldest, *newest = (open_war(each) for each in (owner, Client(), Client(), Client()))
    monkeypatch.setattr("fronts.services.wars.MAX_GUEST_WARS", 2)

    clear_expired_data()

    assert set(War.objects.all()) == {own, *newest}


def test_switched_off_nothing_is_opened_or_sealed(owner):
    war = open_war(owner)
    configure(wars_enabled=False)

    assert "switched off" in text(seal(owner, war))
    assert owner.post(f"{WARS}new/", {"opponent": "fox"}).url == WARS
    assert (War.objects.get(), war.sealed_at) == (war, None)


@pytest.mark.parametrize("is_on", [True, False])
def test_pages_offer_and_explain_the_game_only_while_it_is_on(owner, is_on):
    address = open_war(owner).get_absolute_url()
    configure(wars_enabled=is_on, first_prize=777)

    offers = [
        "Challenge a friend" in text(owner.get(WARS)),
        "Seal the plan" in text(owner.get(address)),
    ]

    assert offers == [is_on] * len(offers)
    assert "The best three win gold: 777" in text(Client().get(f"{WARS}rules/"))
