from datetime import timedelta

from django.db import models
from django.utils.translation import gettext_lazy as _

from heroes_lib.limits import BoundedField, enforce_bounds
from rules.cards import RULE_SETS
from rules.war import BattleRules
from rules.war.card_pay import CardPay
from rules.war.fair_play import FairPlay
from rules.war.grounds import Stationing
from rules.war.income import Income
from rules.war.infirmary import Infirmary
from rules.war.loot import Loot
from rules.war.revenge import Revenge
from rules.war.scales import Scale
from rules.war.sidelines import Sidelines
from rules.war.stakes import Stakes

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
        most=99,
        default=5,
        help_text=_("The winner's share of the price of the enemies killed."),
    )
    computer_loot_percent = BoundedField(_("loot from computer commanders, %"), most=99, default=30)
    computer_loot_per_day = BoundedField(
        _("loot from computer commanders a day"),
        most=_MOST_GOLD,
        default=400,
        help_text=_("Each of them also pays only for one win a day. Days end at midnight UTC."),
    )
    first_win_prize = BoundedField(
        _("prize for a first win, for each rung"),
        most=1000000,
        default=50,
        db_default=50,
        help_text=_("The third rung pays three times this, once. 0 turns the prizes off."),
    )
    gold_per_card_point = BoundedField(
        _("gold for each point of a card win"), most=100_000, default=15
    )
    paid_card_wins_per_day = BoundedField(_("paid card wins a day"), most=1000, default=3)

    fair_play_hours = BoundedField(
        _("period, hours"),
        least=1,
        most=720,
        default=24,
        help_text=_("Attacks, lost defences and repeat wins are counted over this long."),
    )
    attacks_per_period = BoundedField(
        _("attacks on one player in the period"), least=1, most=1_000_000, default=6
    )
    lost_defences_for_shield = BoundedField(
        _("lost defences in the period that raise a shield"),
        most=1000,
        default=3,
        help_text=_("0 turns this shield off."),
    )
    shield_last_army = models.BooleanField(
        _("shield the last army"),
        default=True,
        help_text=_("For one period, after heavy losses in defence leave only one army."),
    )
    newcomer_shield_hours = BoundedField(
        _("newcomer's shield, hours"), most=8760, default=0, help_text=_("0 turns this shield off.")
    )
    starting_rating = BoundedField(_("starting rating"), most=10_000, default=1000)
    rating_step = BoundedField(
        _("greatest rating change"), most=400, default=32, help_text=_("The K factor of Elo.")
    )

    infirmary_percent = BoundedField(
        _("wounded among the fallen in defence, %"),
        most=100,
        default=90,
        db_default=90,
        help_text=_("They come back from the infirmary. 0 closes it."),
    )
    infirmary_hours = BoundedField(
        _("stay in the infirmary, hours"), least=1, most=720, default=12, db_default=12
    )
    stationing_enabled = models.BooleanField(
        _("stationing"),
        default=True,
        db_default=True,
        help_text=_("An army's ground fixes the rule set of an attack on it."),
    )
    stakes_follow_risk = models.BooleanField(
        _("stakes follow risk"),
        default=True,
        db_default=True,
        help_text=_("Between players, loot and rating shrink in an uneven or safe battle."),
    )
    no_stakes_percent = BoundedField(
        _("no stakes up to, %"),
        most=100,
        default=10,
        db_default=10,
        help_text=_("The cheaper army's price, against all that the winner owns."),
    )
    full_stakes_percent = BoundedField(
        _("full stakes from, %"), most=100, default=50, db_default=50
    )
    sure_win_percent = BoundedField(
        _("stakes of a sure win, %"), most=100, default=25, db_default=25
    )
    underdog_percent = BoundedField(
        _("an underdog's army is below, %"),
        most=100,
        default=75,
        db_default=75,
        help_text=_(
            "A sure win is worth nothing over a lower-rated player whose army costs less than "
            "this part of all that the winner owns. 0 turns this off."
        ),
    )
    rematch_days = BoundedField(
        _("days for which a win halves the stakes of the next"),
        most=365,
        default=30,
        db_default=30,
        help_text=_("Over the same player. 0 turns this off."),
    )
    shields_follow_harm = models.BooleanField(
        _("shields follow harm"),
        default=True,
        db_default=True,
        help_text=_("A shield is shorter, or not raised, after small losses."),
    )
    no_shield_percent = BoundedField(
        _("no shield up to, %"),
        most=100,
        default=5,
        db_default=5,
        help_text=_("The price of the period's losses, against all that the defender owns."),
    )
    full_shield_percent = BoundedField(
        _("full shield from, %"), most=100, default=25, db_default=25
    )
    sidelines_enabled = models.BooleanField(
        _("list inactive commanders last"),
        default=True,
        db_default=True,
        help_text=_("Admins, commanders with no warriors, and those long away."),
    )
    away_days = BoundedField(
        _("days that count as long away"), least=2, most=3650, default=14, db_default=14
    )
    revenge_chance_percent = BoundedField(
        _("least chance for revenge, %"),
        most=90,
        default=50,
        db_default=50,
        help_text=_("0 offers revenge whatever the odds."),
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
    one_prize_an_address = models.BooleanField(
        _("only the first plan from an address plays for gold"),
        default=True,
        db_default=True,
        help_text=_("Makes second accounts useless. Turn it off for a family or a classroom."),
    )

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
    def loot(self) -> Loot:
        return Loot(
            self.loot_percent,
            self.computer_loot_percent,
            self.computer_loot_per_day,
            self.first_win_prize,
        )

    @property
    def card_pay(self) -> CardPay:
        return CardPay(self.gold_per_card_point, self.paid_card_wins_per_day)

    @property
    def fair_play(self) -> FairPlay:
        harm_scale = Scale(self.no_shield_percent, self.full_shield_percent)
        return FairPlay(
            period=timedelta(hours=self.fair_play_hours),
            attacks_per_period=self.attacks_per_period,
            lost_defences_for_shield=self.lost_defences_for_shield,
            shields_last_army=self.shield_last_army,
            newcomer_shield=timedelta(hours=self.newcomer_shield_hours),
            battles_are_on=bool(self.enabled_rules),
            harm_scale=harm_scale if self.shields_follow_harm else None,
        )

    @property
    def infirmary(self) -> Infirmary:
        return Infirmary(self.infirmary_percent, timedelta(hours=self.infirmary_hours))

    @property
    def stationing(self) -> Stationing:
        return Stationing(self.stationing_enabled, self.enabled_rules)

    @property
    def stakes(self) -> Stakes:
        scale = Scale(self.no_stakes_percent, self.full_stakes_percent)
        memory = timedelta(days=self.rematch_days)
        return Stakes(
            self.stakes_follow_risk, scale, self.sure_win_percent, self.underdog_percent, memory
        )

    @property
    def sidelines(self) -> Sidelines:
        return Sidelines(self.sidelines_enabled, timedelta(days=self.away_days))

    @property
    def revenge(self) -> Revenge:
        return Revenge(self.revenge_chance_percent)

    @property
    def tournament_prizes(self) -> list[int]:
        return [self.first_prize, self.second_prize, self.third_prize]

    @property
    def enabled_rules(self) -> list[BattleRules]:
        return [rules for rules in BattleRules if getattr(self, f"{rules}_enabled")]

    @property
    def enabled_card_rules(self) -> list[str]:
        return [key for key in RULE_SETS if getattr(self, f"cards_{key}_enabled")]
