"""Checks that gold, warriors and rating all add up. Each yields the faults that it finds."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from armies.models import Army, Commander, GameSettings, LedgerEntry, Wounded
from battleofcards.models import CardGame
from battles.models import Battle
from fronts.models.tournament import Entry
from rules.war import Side
from sandbox.month.diary import Diary

Reason = LedgerEntry.Reason


def ledgers_balance(diary: Diary) -> Iterator[str]:
    running = Counter[int]()
    for entry in LedgerEntry.objects.order_by("pk"):
        running[entry.commander_id] += entry.amount
        if entry.balance != running[entry.commander_id]:
            yield f"entry {entry.pk} shows {entry.balance}, not {running[entry.commander_id]}"
    for commander in Commander.objects.all():
        if commander.gold != running[commander.pk]:
            yield f"{commander} has {commander.gold} gold, the ledger {running[commander.pk]}"


def gold_has_a_source(diary: Diary) -> Iterator[str]:
    """A ledger that balances could still hold gold that nothing earned."""
    game_settings = GameSettings.load()
    entered, due = Counter[tuple[int | None, str]](), Counter[tuple[int | None, str]]()
    for entry in LedgerEntry.objects.all():
        entered[entry.commander_id, entry.reason] += entry.amount
    for battle in Battle.objects.for_lists().filter(loot__gt=0):
        winner = battle.attacker_id if battle.winner == Side.ATTACKER else battle.defender_id
        due[winner, Reason.LADDER if battle.against_computer else Reason.LOOT] += battle.loot
    ladder_wins = Battle.objects.filter(against_computer=True, winner=Side.ATTACKER)
    for winner, rung in set(ladder_wins.values_list("attacker", "defender__ladder_rank")):
        due[winner, Reason.PRIZE] += (rung or 0) * game_settings.first_win_prize
    for placed in Entry.objects.exclude(commander=None):
        due[placed.commander_id, Reason.TOURNAMENT] += placed.prize
    for game in CardGame.objects.filter(status=CardGame.Status.WON):
        due[game.player_id, Reason.CARDS] += game.gold
    for player in Commander.objects.filter(ladder_rank=None):
        due[player.pk, Reason.START] = game_settings.starting_gold
        due[player.pk, Reason.RECRUITS] = -diary.spent[player.pk]
        # The cap makes income fall short of the hours, but nothing can make it exceed them.
        hours = int((diary.ended - player.date_joined).total_seconds() // 3600)
        most = hours * game_settings.gold_per_hour
        due[player.pk, Reason.INCOME] = min(most, entered[player.pk, Reason.INCOME])
    for key in {**due, **entered}:
        if due[key] != entered[key]:
            yield f"commander {key[0]} has {entered[key]} entered as {key[1]}, not {due[key]}"


def warriors_are_accounted_for(diary: Diary) -> Iterator[str]:
    expected = defaultdict[int, Counter[str]](Counter)
    expected.update({pk: counts.copy() for pk, counts in diary.enrolled.items()})
    game_settings = GameSettings.load()
    for battle in Battle.objects.iterator():
        for side, pk in ((Side.ATTACKER, battle.attacker_id), (Side.DEFENDER, battle.defender_id)):
            # A computer commander's dead rise again, so its army must be as it began.
            if pk in diary.roles:
                expected[pk].subtract(dead(battle, side, game_settings))
    found = defaultdict[int, Counter[str]](Counter)
    for wounded in Wounded.objects.all():
        found[wounded.commander_id][wounded.unit_type_id] += wounded.count
    for army in Army.objects.prefetch_related("troops"):
        found[army.commander_id].update(army.counts())
        if army.size != sum(army.counts().values()):
            yield f"army {army.pk} has the size {army.size}, and the troops {army.counts()}"
    for pk in sorted(expected.keys() | found.keys()):
        if expected[pk] != found[pk]:
            yield f"commander {pk} has {dict(found[pk])}, not {dict(expected[pk])}"


def dead(battle: Battle, side: Side, game_settings: GameSettings) -> Counter[str]:
    """The fallen who don't come back, by the report alone."""
    fallen = Counter(battle.report[side]["before"]) - Counter(battle.report[side]["after"])
    percent = 100 - game_settings.infirmary_percent if side is Side.DEFENDER else 100
    return Counter({key: count * percent // 100 for key, count in fallen.items()})


def ratings_sum_to_a_constant(diary: Diary) -> Iterator[str]:
    total = sum(Commander.objects.filter(ladder_rank=None).values_list("rating", flat=True))
    if total != (expected := len(diary.roles) * GameSettings.load().starting_rating):
        yield f"ratings sum to {total}, not {expected}"
