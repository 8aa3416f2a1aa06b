"""Checks the daily limits from the records alone, with none of the code that enforces them."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import date, datetime

from armies.models import GameSettings, LedgerEntry
from battleofcards.models import CardGame
from battles.models import Battle
from fronts.models.tournament import Entry
from rules.war import Side
from sandbox.month.diary import Diary

#: A commander's id, as a battle holds it.
Id = int | None


def attacks_are_limited(diary: Diary) -> Iterator[str]:
    limit = GameSettings.load().attacks_per_period
    attacks = defaultdict[tuple[Id, Id], list[Battle]](list)
    for battle in _battles(against_computer=False):
        if len(_note(battle, attacks[battle.attacker_id, battle.defender_id])) > limit:
            yield f"battle {battle.pk} ({battle}) is beyond {limit} attacks in a day"


def shields_hold(diary: Diary) -> Iterator[str]:
    """Those that enough defeats, with harm enough for a whole period, have raised."""
    game_settings = GameSettings.load()
    needed = game_settings.lost_defences_for_shield
    full_shield = game_settings.full_shield_percent * game_settings.shields_follow_harm
    defeats = defaultdict[Id, list[Battle]](list)
    attacked_since_defeat = set[Id]()
    for battle in _battles(against_computer=False):
        defender = battle.defender_id
        recent = _last_period(defeats[defender], battle.fought_at)
        if 0 < needed <= len(recent) and defender not in attacked_since_defeat:
            wealth = diary.defender_had.get(recent[-1].pk, 0) + _most_gold(
                recent[-1], game_settings
            )
            if 100 * sum(each.harm for each in recent) >= full_shield * wealth:
                yield f"battle {battle.pk} ({battle}) went through a shield"
        attacked_since_defeat.add(battle.attacker_id)
        if battle.winner == Side.ATTACKER:
            defeats[defender].append(battle)
            attacked_since_defeat.discard(defender)


def repeat_wins_are_unrated(diary: Diary) -> Iterator[str]:
    wins = defaultdict[tuple[Id, Id], list[Battle]](list)
    for battle in _battles(against_computer=False):
        winner, loser = battle.attacker_id, battle.defender_id
        if battle.winner == Side.DEFENDER:
            winner, loser = loser, winner
        if battle.winner and len(_note(battle, wins[winner, loser])) > 1 and battle.rating_change:
            yield f"battle {battle.pk} ({battle}) is a rated repeat win"


def ladder_loot_is_limited(diary: Diary) -> Iterator[str]:
    limit = GameSettings.load().computer_loot_per_day
    paid = defaultdict[tuple[Id, date], list[Battle]](list)
    for battle in _battles(against_computer=True):
        if not battle.loot:
            continue
        recent = paid[battle.attacker_id, battle.fought_at.date()]
        recent.append(battle)
        if sum(each.loot for each in recent) > limit:
            yield f"battle {battle.pk} ({battle}) pays beyond {limit} in a day"
        if sum(each.defender_id == battle.defender_id for each in recent) > 1:
            yield f"battle {battle.pk} ({battle}) pays twice for one commander in a day"


def card_pay_is_limited(diary: Diary) -> Iterator[str]:
    limit = GameSettings.load().paid_card_wins_per_day
    paid = CardGame.objects.filter(gold__gt=0).values_list("player", "finished_at__date")
    for (player, day), wins in Counter(paid).items():
        if wins > limit:
            yield f"commander {player} is paid for {wins} card wins on {day}"


def tournaments_pay_each_address_once(diary: Diary) -> Iterator[str]:
    game_settings = GameSettings.load()
    for day, entrants in diary.entered.items():
        prizes = dict(Entry.objects.filter(tournament=day).values_list("commander", "prize"))
        if sum(prizes.values()) > sum(game_settings.tournament_prizes):
            yield f"the tournament of {day} paid {sum(prizes.values())}"
        addresses = set[str]()
        for pk, address in entrants:
            if address in addresses and prizes[pk] and game_settings.one_prize_an_address:
                yield f"commander {pk} won gold on {day} with an address's second plan"
            addresses.add(address)


def _most_gold(battle: Battle, game_settings: GameSettings) -> int:
    """No less than the defender had, with the income that the ledger didn't show yet."""
    entries = LedgerEntry.objects.filter(
        commander=battle.defender_id, created_at__lte=battle.fought_at
    )
    return max(entries.latest("pk").balance, game_settings.gold_cap)


def _battles(against_computer: bool) -> Iterator[Battle]:
    battles = Battle.objects.for_lists().filter(against_computer=against_computer)
    return battles.order_by("fought_at", "pk").iterator()


def _note(battle: Battle, earlier: list[Battle]) -> list[Battle]:
    """Adds the battle to the list, and returns the period that ends with it."""
    earlier.append(battle)
    return _last_period(earlier, battle.fought_at)


def _last_period(battles: list[Battle], now: datetime) -> list[Battle]:
    since = now - GameSettings.load().fair_play.period
    return [battle for battle in battles if battle.fought_at > since]
