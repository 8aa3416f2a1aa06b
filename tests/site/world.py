"""A small site with something behind every page, and the address of every route in it."""

from dataclasses import dataclass
from datetime import date

from django.contrib.admin import site as admin_site
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from armies.models import Army, Commander, UnitType
from battleofcards.models import CardGame, DailyDeal, Puzzle
from battleofcards.services.reviews import store_review
from battles.models import Battle
from circles.models import Round
from fronts.models import Entry, Tournament, War
from march.models import Run
from tests.actions import attack, deal, play
from tests.circles.friends import played_round
from tests.factories import ArmyFactory
from tests.fronts.warring import all_on_basic, open_war, seal
from tests.march.marching import marched

PUZZLES = ["battle-9-0sh-2D-8D9HJC8S-8CX2", "battle-1-0-9D-8C5C-"]


@dataclass
class World:
    commander: Commander
    army: Army
    target: Army
    battle: Battle
    game: CardGame
    war: War
    run: Run
    round: Round

    @property
    def routes(self):
        """Each named route outside the admin, with its addresses."""
        values = {"army_id": self.army.pk, "target_id": self.target.pk, "day": "2024-02-29"}
        values |= {"commander_id": self.commander.pk, "uidb64": "MQ", "code": PUZZLES[0]}
        values |= {"number": 1, "digest": "none", "other_id": self.commander.armies.all()[0].pk}
        circle, seat = self.round.circle, self.round.circle.members.last()
        values |= {"circle_id": circle.pk, "link": circle.link, "round_id": self.round.pk}
        values |= {"contest_id": self.round.contest_id, "member_id": seat.pk, "key": seat.key}
        routes = {}
        for name, parameters in _patterns(get_resolver()):
            token = self.game.token if name.startswith("cards:") else self.battle.token
            if name == "cards:challenge":
                token = self.game.challenge_token
            token = self.war.token if name.startswith("fronts:war") else token
            token = self.run.token if name.startswith("march:") else token
            kwargs = {key: (values | {"token": token})[key] for key in parameters}
            routes.setdefault(name, []).append(reverse(name, kwargs=kwargs))
        return routes

    @property
    def pages(self):
        """Everything that the commander can look at."""
        simulated = "/battles/simulator/?a.axe=25&a.archer=7&d.cavalry=12&d.spear=9"
        return [*(url for urls in self.routes.values() for url in urls), simulated]

    @property
    def admin_pages(self):
        axe = UnitType.objects.get(key="axe")
        history = f"/admin/armies/unittype/{axe.pk}/history/"
        urls = ["/admin/", "/admin/armies/unittype/lab/", "/admin/armies/unittype/add/"]
        urls += ["/admin/armies/commander/add/", history, f"{history}{axe.history.earliest().pk}/"]
        for model in admin_site._registry:
            urls.append(url := f"/admin/{model._meta.app_label}/{model._meta.model_name}/")
            if row := model.objects.order_by("pk").last():
                urls.append(f"{url}{row.pk}/change/")
        return urls


def build_world(commander, client: Client, enemy="Olga", army_name="Red host"):
    """`client` is signed in as the commander, and is left with a game in progress."""
    troops = {"archer": 1021, "axe": 2022, "spear": 305, "sword": 411, "cavalry": 1200}
    army = ArmyFactory(commander=commander, name=army_name, troops=troops)
    target = ArmyFactory(commander__username=enemy, name=army_name, troops=troops | {"axe": 1800})
    attack(army, target, "basic")
    attack(target, army, "tactical")
    battle = attack(target, army, "tactical")
    game = deal(client, "AD AC KC 2H 3H 9S")
    play(client, "AC KC")
    day = DailyDeal.objects.create(day=date(2024, 2, 29), deck=game.deck)
    CardGame.objects.filter(pk=game.pk).update(
        daily=day, first_attempt=True, finished_at="2024-02-29 10:00Z"
    )
    game.refresh_from_db()
    store_review(game)
    deal(client, "8D QS 10C X1 JH 3S 6D 4H 9C", "battle")
    play(client, "8D QS 10C")
    for code in PUZZLES:
        Puzzle.objects.get_or_create(code=code, rules="battle", grade=1)
    seal(client, war := open_war(client), all_on_basic)
    tournament = Tournament.objects.create(day=day.day, army=war.army, settled_at=war.fought_at)
    Entry.objects.create(tournament=tournament, commander=commander, plan=war.first_plan, place=1)
    round = played_round(commander, army_name, enemy)
    return World(commander, army, target, battle, game, war, marched(commander), round)


def _patterns(resolver, prefix=""):
    for pattern in resolver.url_patterns:
        if not isinstance(pattern, URLResolver):
            yield prefix + pattern.name, list(pattern.pattern.converters)
        elif pattern.namespace != "admin":
            yield from _patterns(pattern, f"{pattern.namespace}:")
