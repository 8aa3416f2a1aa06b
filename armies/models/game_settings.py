from datetime import timedelta

from django.db import models
from django.utils.translation import gettext_lazy as _

from heroes_lib.limits import BoundedField, enforce_bounds
from rules.cards import RULE_SETS
from rules.war import MAX_WARRIORS, BattleRules
from rules.war.activity import Activity
from rules.war.card_pay import CardPay
from rules.war.grounds import Stationing
from rules.war.income import Income
from rules.war.rewards import Rewards
from rules.war.shields import Shields

_MOST_GOLD = 1_000_000_000


@enforce_bounds
class GameSettings(models.Model):
    """The one row of numbers that shape the army game. Its properties hand them to the rules."""

    starting_gold = BoundedField(_("starting gold"), most=_MOST_GOLD, default=500)
    gold_per_hour = BoundedField(_("gold an hour"), most=_MOST_GOLD, default=20)
    gold_cap = BoundedField(
        _("gold cap"),
        most=_MOST_GOLD,
        default=2000,
        help_text=_("Hourly income stops here. Loot and card wins can go above it."),
    )
    militia_size = BoundedField(
        _("militia size"),
        least=1,
        most=1000,
        default=20,
        help_text=_("The free warriors, of the cheapest type, for a commander with no army."),
    )
    loot_percent = BoundedField(
        _("loot, %"),
        most=100,
        default=Rewards.loot_percent,
        help_text=_("Of the price of the army beaten in a fair fight."),
    )
    most_loot = BoundedField(
        _("most loot for a win"),
        most=_MOST_GOLD,
        default=Rewards.most_loot,
        help_text=_("The third star doubles it."),
    )
    star_prize = BoundedField(
        _("prize for a star of the campaign"),
        most=1_000_000,
        default=Rewards.star_prize,
        help_text=_("A star of the third rung pays three times this, once."),
    )
    gold_per_card_point = BoundedField(
        _("gold for each point of a card win"), most=100_000, default=15
    )
    paid_card_wins_per_day = BoundedField(
        _("paid card wins a day"), most=1000, default=3, help_text=_("Wins on the March count too.")
    )

    fair_fights_per_day = BoundedField(
        _("fair fights that count each day"),
        most=1000,
        default=Rewards.fair_fights_per_day,
        help_text=_("Days end at midnight UTC."),
    )
    least_army = BoundedField(
        _("smallest army that counts"),
        least=1,
        most=MAX_WARRIORS,
        default=Rewards.least_army,
        help_text=_("A smaller one gives no loot or rating, and buys no shield."),
    )
    lost_defences_for_shield = BoundedField(
        _("lost defences in a day that raise a shield"),
        most=1000,
        default=Shields.lost_defences,
        help_text=_("With 0, only the loss of the last army raises one."),
    )
    wounded_hours = BoundedField(
        _("hours until the wounded return"),
        least=1,
        most=720,
        default=12,
        help_text=_("A shield lasts as long."),
    )
    starting_rating = BoundedField(_("starting rating"), most=10_000, default=1000)
    rating_step = BoundedField(
        _("greatest rating change"), most=400, default=32, help_text=_("The K factor of Elo.")
    )

    inactive_last = models.BooleanField(
        _("list inactive commanders last"),
        default=True,
        db_default=True,
        help_text=_("Admins, commanders with no warriors, and those long away."),
    )
    away_days = BoundedField(
        _("days that count as long away"), least=2, most=3650, default=14, db_default=14
    )

    basic_enabled = models.BooleanField(_("Basic battles"), default=True)
    armored_enabled = models.BooleanField(_("Armored battles"), default=True)
    tactical_enabled = models.BooleanField(_("Tactical battles"), default=True)
    cards_battle_enabled = models.BooleanField(_("Battle of Cards"), default=True, db_default=True)
    cards_scoundrel_enabled = models.BooleanField("Scoundrel", default=True, db_default=True)
    cards_donsol_enabled = models.BooleanField("Donsol", default=True, db_default=True)

    march_enabled = models.BooleanField(_("The March"), default=True, db_default=True)
    wars_enabled = models.BooleanField(
        _("Three fronts"),
        default=True,
        db_default=True,
        help_text=_("When off, no plan can be sealed. Tournaments already entered still pay."),
    )
    first_prize = BoundedField(_("first prize"), most=_MOST_GOLD, default=300, db_default=300)
    second_prize = BoundedField(_("second prize"), most=_MOST_GOLD, default=200, db_default=200)
    third_prize = BoundedField(_("third prize"), most=_MOST_GOLD, default=100, db_default=100)

    class Meta:
        verbose_name = verbose_name_plural = _("game settings")
        constraints = [
            models.CheckConstraint(name="armies_gamesettings_one_row", condition=models.Q(id=1))
        ]

    def __str__(self) -> str:
        return str(_("Game settings"))

    @classmethod
    def load(cls) -> "GameSettings":
        """Read afresh each time, so that every server process sees a change at once."""
        return cls.objects.first() or cls(pk=1)

    @property
    def income(self) -> Income:
        return Income(self.gold_per_hour, self.gold_cap)

    @property
    def rewards(self) -> Rewards:
        return Rewards(
            fair_fights_per_day=self.fair_fights_per_day,
            least_army=self.least_army,
            loot_percent=self.loot_percent,
            most_loot=self.most_loot,
            rating_step=self.rating_step,
            star_prize=self.star_prize,
        )

    @property
    def card_pay(self) -> CardPay:
        return CardPay(self.gold_per_card_point, self.paid_card_wins_per_day)

    @property
    def shields(self) -> Shields:
        length = timedelta(hours=self.wounded_hours)
        return Shields(self.lost_defences_for_shield, self.least_army, length)

    @property
    def stationing(self) -> Stationing:
        return Stationing(self.enabled_rules)

    @property
    def activity(self) -> Activity:
        return Activity(self.inactive_last, timedelta(days=self.away_days))

    @property
    def tournament_prizes(self) -> list[int]:
        return [self.first_prize, self.second_prize, self.third_prize]

    @property
    def enabled_rules(self) -> list[BattleRules]:
        return [rules for rules in BattleRules if getattr(self, f"{rules}_enabled")]

    @property
    def enabled_card_rules(self) -> list[str]:
        return [key for key in RULE_SETS if getattr(self, f"cards_{key}_enabled")]
