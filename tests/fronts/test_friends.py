"""Two friends who act at once, or share a browser."""

from datetime import timedelta

import pytest
from django.test import Client

from accounts.models import Player
from armies.models import Commander
from fronts.models import War
from fronts.queries.today import daily_of, news_for
from fronts.services.wars import seal_plan
from rules.war import Side
from rules.war.fronts import even_split
from tests.downloads import downloaded
from tests.factories import PASSWORD
from tests.fronts.test_wars import WARS, _quick_hindsight  # noqa: F401
from tests.fronts.warring import all_on_basic, enter, open_war, seal, text

pytestmark = pytest.mark.django_db


def fought(challenger, friend):
    seal(challenger, war := open_war(challenger, "friend"), all_on_basic)
    seal(friend, war)
    return war


def follow(response):
    return War.objects.get(token=response.url.split("/")[-2])


def rematch(client, war):
    return follow(client.post(f"{war.get_absolute_url()}rematch/"))


def sign_in(client, guest="mine"):
    client.post("/accounts/login/", {"username": "Ivan", "password": PASSWORD, "guest": guest})


@pytest.mark.parametrize("order", [1, -1])
def test_both_press_rematch_and_fight_one_war(owner, outsider, order):
    war = fought(owner, outsider)
    again, same = rematch(owner, war), rematch(outsider, war)
    assert again == same
    assert Client().get(again.get_absolute_url()).status_code == 404

    for each in (owner, outsider)[::order]:
        seal(each, again)
        assert rematch(each, war) == again

    assert again.fought_at
    assert {again.first, again.second} == {war.first, war.second}
    assert War.objects.count() == 2
    assert "See the rematch" in text(owner.get(war.get_absolute_url()))


def test_of_two_plans_for_a_rematch_sealed_at_once_the_later_answers(owner, outsider):
    war = fought(owner, outsider)
    stale = rematch(owner, war)
    seal(outsider, rematch(outsider, war))

    seal_plan(stale, Player(war.first), all_on_basic(stale.army.warriors))

    stale.refresh_from_db()
    assert (stale.first, stale.second, stale.winner) == (war.second, war.first, Side.ATTACKER)


def test_two_friends_at_one_browser_do_not_share_the_draft_of_a_rematch(client, owner):
    address = rematch(client, fought(owner, client)).get_absolute_url()
    client.post(f"{address}draft/", {"basic.axe": "3"})
    assert client.get(address).context["form"].initial["basic.axe"] == "3"

    sign_in(client, guest="not")

    assert not client.get(address).context["form"].initial


def test_guests_keep_their_names_through_rematches():
    ann, bob = Client(), Client()
    war = fought(ann, bob)

    for first, second in [(bob, ann), (bob, ann), (ann, bob)]:
        seal(first, war := rematch(first, war))
        seal(second, war)
        stories = [each.get(war.get_absolute_url()).context["story"] for each in (ann, bob)]
        assert [story.names[1] for story in stories] == ["Friend", "Challenger"]


def test_a_plan_sent_twice_is_not_refused(owner):
    seal(owner, war := open_war(owner))

    assert "sealed already" not in text(seal(owner, war))


def test_a_winner_is_told_their_own_chances_first(owner, outsider):
    story = outsider.get(fought(owner, outsider).get_absolute_url()).context["story"]

    assert story.lesson == ["The winning plan's chances were >99%."]
    assert "Ivan" in story.losers_lesson[0]


@pytest.mark.parametrize("guest", ["mine", "not"])
def test_signing_in_shows_nobody_a_guests_sealed_plan(client, commander, guest):
    seal(client, war := open_war(client, "friend"))
    assert "Only you can see it" in text(client.get(war.get_absolute_url()))

    sign_in(client, guest)

    page = text(client.get(war.get_absolute_url()))
    assert "Only you can see it" not in page
    assert ("Seal the plan" in page) == (guest == "not")
    assert not any(each["first_plan"] for each in downloaded(client)["three_fronts"]["wars"])


def test_nobody_becomes_their_own_opponent(client, owner, commander):
    war = fought(owner, client)
    seal(client, offered := rematch(client, war))
    own = open_war(client)

    sign_in(client)

    assert set(War.objects.of(Player(commander))) == {war, own}
    assert War.objects.get(pk=war.pk).second is None
    assert "Seal the plan" in text(client.get(offered.get_absolute_url()))


@pytest.mark.parametrize("guest", ["mine", "not"])
def test_a_plan_begun_as_a_guest_is_sealed_after_signing_in(client, commander, guest):
    war = open_war(client)
    sign_in(client, guest)

    seal(client, war)

    assert (war.first, war.first_guest, bool(war.fought_at)) == (commander, None, True)


def test_a_rematch_offered_to_a_guest_follows_them_into_an_account(client, outsider, commander):
    war = fought(outsider, client)
    seal(outsider, offered := rematch(outsider, war))
    assert news_for(Player(guest_id=war.second_guest_id)) == [offered]

    sign_in(client)

    assert news_for(Player(commander)) == [offered]


def test_a_banned_players_challenge_invites_no_answer(owner, outsider):
    war = fought(owner, outsider)
    seal(owner, offered := rematch(owner, war))
    Commander.objects.filter(username="Ivan").update(is_active=False)

    assert "has expired" in text(seal(outsider, offered))
    assert "Ivan" not in text(outsider.get(offered.get_absolute_url()))
    assert (offered.fought_at, news_for(Player(war.second))) == (None, [])


class TestByName:
    @pytest.fixture
    def friend(self, outsider):
        return Commander.objects.get(username="Outsider")

    def challenge(self, client, commander):
        return client.post(f"{WARS}against/{commander.pk}/")

    def test_each_is_told_until_they_look(self, owner, outsider, commander, friend):
        war = follow(self.challenge(owner, friend))
        address = war.get_absolute_url()
        assert (outsider.get(address).status_code, len(news_for(Player(friend)))) == (
            404,
            0,
        )

        seal(owner, war)
        Client().get(address)
        assert news_for(Player(friend)) == [war]
        outsider.get(address)
        assert not news_for(Player(friend))
        assert "Ivan challenges you" in text(outsider.get(WARS))

        seal(outsider, war)
        assert news_for(Player(commander)) == [war]
        assert "Answered: break the seals" in text(owner.get(WARS))
        owner.get(address)
        assert not news_for(Player(commander))

    def test_it_is_theirs_alone_and_one_waits_at_a_time(self, owner, outsider, commander, friend):
        seal(owner, war := follow(self.challenge(owner, friend)))

        assert "for somebody else" in text(seal(Client(), war))
        assert follow(self.challenge(owner, friend)) == war
        assert follow(self.challenge(outsider, commander)) == war
        friend.delete()
        assert not War.objects.exists()

    def test_only_another_person_can_be_challenged(self, owner, commander):
        computer = next(each for each in Commander.objects.all() if each.is_computer)

        assert {self.challenge(owner, each).status_code for each in (commander, computer)} == {404}


def test_the_days_in_a_row_count_entries(clock, owner, commander):
    for days, streak in [(1, 1), (2, 2), (0, 1)]:
        enter(owner, even_split)
        assert daily_of(Player(commander)) == (True, streak)
        clock.shift(timedelta(days=days))
