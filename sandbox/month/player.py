"""A scripted commander's hands: each change goes through a real service and into the diary."""

from collections import Counter
from dataclasses import dataclass, replace
from random import Random

from django.db.models import F, Sum

from armies.models import Army, Commander, GameSettings, Troop, UnitTypes
from armies.queries import last_purchase
from armies.services import armies as army_services
from armies.services import recruiting
from battleofcards.services import play as card_services
from battleofcards.sessions import SessionStore
from battles.models import Battle
from battles.queries.fair_play import wealth_of
from battles.queries.matchups import attack_stamp
from battles.services.attacks import Orders, attack
from fronts.queries.tournament import tournament_of
from fronts.services.tournament import enter
from heroes_lib.moments import today
from heroes_lib.refusals import RefusedError
from rules import war
from rules.war import BattleRules
from rules.war.grounds import Ground
from sandbox.month.card_games import PlayedDeal
from sandbox.month.counters import price_of
from sandbox.month.diary import Diary
from sandbox.plans import random_plan


@dataclass
class Player:
    commander: Commander
    rng: Random
    diary: Diary
    # Neither changes during a run, so the scripts read them once. The services read their own.
    game_settings: GameSettings
    unit_types: UnitTypes
    address: str = ""
    partner: "Player | None" = None

    def muster(self) -> Army:
        """All the player's warriors as one army; the militia if there are none."""
        armies = list(self.commander.armies.all())
        if len(armies) > 1:
            return army_services.merge(
                self.commander, armies[0].pk, [each.pk for each in armies[1:]]
            )
        if armies:
            return armies[0]
        wounded = self.commander.wounded.aggregate(all=Sum("count", default=0))["all"]
        militia = recruiting.call_militia(self.commander)
        cheapest = min(self.unit_types.values(), key=lambda unit_type: unit_type.price)
        newcomers = max(0, self.game_settings.militia_size - wounded)
        self.diary.enrolled[self.commander.pk][cheapest.key] += newcomers
        self.diary.militias[self.commander.pk] += 1
        return militia

    def spend_all(self, *types: str) -> Army:
        """Musters, and buys as many of these types as the gold allows, in equal numbers."""
        army = self.muster()
        self.commander.refresh_from_db(fields=["gold", "income_counted_at"])
        purse = self.commander.purse(self.game_settings.income)
        one_of_each = sum(self.unit_types[key].price for key in types)
        if not (each := purse.gold // one_of_each):
            return army
        counts = dict.fromkeys(types, each)
        after = last_purchase(self.commander)
        army = recruiting.recruit(self.commander, army.pk, after, counts)
        self.diary.enrolled[self.commander.pk].update(counts)
        self.diary.spent[self.commander.pk] += each * one_of_each
        return army

    def dismiss(self, army: Army, counts: dict[str, int]) -> None:
        army_services.dismiss(self.commander, army.pk, army.version, counts)
        self.diary.enrolled[self.commander.pk].subtract(counts)

    def scatter(self, camps: int) -> None:
        """A defeat halves only the army attacked, so small armies lose less overnight."""
        army = self.muster()
        share = +Counter({key: count // camps for key, count in army.counts().items()})
        for done in range(camps - 1 if share else 0):
            army_services.split(self.commander, army.pk, army.version + done, share)

    def detach(self, army: Army, share: float) -> Army | None:
        leaving = +Counter({key: int(count * share) for key, count in army.counts().items()})
        return (
            army_services.split(self.commander, army.pk, army.version, leaving) if leaving else None
        )

    def station(self, army: Army, ground: Ground | None) -> Army:
        army_services.station(self.commander, army.pk, ground)
        return Army.objects.get(pk=army.pk)

    def attack(self, army: Army, target_id: int, rules: BattleRules) -> Battle | None:
        """None if the target is gone, or the attack is refused."""
        if not (target := Army.objects.filter(pk=target_id).first()):
            return None
        orders = Orders(army.pk, target_id, rules, attack_stamp(self.commander, target))
        had = warriors_worth(target.commander)
        try:
            battle = attack(self.commander, orders, self.rng)
        except RefusedError:
            self.diary.refusals += 1
            return None
        self.diary.defender_had[battle.pk] = had
        return battle

    def enter_the_tournament(self) -> None:
        if self.game_settings.wars_enabled and (tournament := tournament_of(today())):
            plan = random_plan(tournament.host.army, self.rng)
            enter(tournament, self.commander, plan, self.address)
            self.diary.entered[tournament.day].append((self.commander.pk, self.address))

    def play_cards(self, played: PlayedDeal) -> None:
        session = SessionStore()
        card_services.start(session, self.commander, played.deal)
        assert session.game
        # Sending every move would take most of the run, and only the last one touches gold.
        session.game = game = replace(session.game, moves=played.all_but_last_move)
        card_services.play(session, card_services.Stamp(game.token, game.step), played.last_move)

    def load(self, army: Army) -> war.Army:
        return army.load(self.unit_types)

    def price_of(self, army: Army) -> int:
        return price_of(army.counts(), self.unit_types)

    def wealth(self) -> int:
        self.commander.refresh_from_db()
        return wealth_of([self.commander], self.game_settings.income)[0]


def warriors_worth(commander: Commander) -> int:
    """The price of those in the armies and in the infirmary."""
    price = Sum(F("count") * F("unit_type__price"), default=0)
    places = Troop.objects.filter(army__commander=commander), commander.wounded
    return sum(rows.aggregate(price=price)["price"] for rows in places)
