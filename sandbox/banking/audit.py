"""Checks the database against itself, and against what the clients were told."""

from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, chain

from django.db.models import Sum

from armies.models import Army, Commander, GameSettings, LedgerEntry
from battleofcards.models import CardGame
from battleofcards.sessions import SessionStore
from battles.models import Battle
from rules.war.income import HOUR
from sandbox.banking import operations
from sandbox.banking.circles import faults_in_circle
from sandbox.banking.forms import Entry
from sandbox.banking.race import Journal
from sandbox.banking.war_audit import lost_plans, prize_balances
from sandbox.banking.world import RECRUITS, World, warriors_of

Reason = LedgerEntry.Reason
_ATTACKS = (operations.attack, operations.attack_the_campaign)


def audit(world: World, journal: Journal) -> list[str]:
    """Every fault found, in words."""
    faults = [f"{each.form.path} accepted both copies" for each in journal.accepted_twice()]
    for commander in Commander.objects.filter(pk__in=world.warriors):
        entries = [entry for entry in journal.entries if entry.commander_id == commander.pk]
        for name, found, expected in chain(_balances(world, commander), prize_balances(commander)):
            if found != expected:
                faults.append(f"{commander}: {name} is {found}, but should be {expected}")
        broken = chain(
            _broken_promises(commander, entries),
            _lost_moves(world, commander, entries),
            lost_plans(commander, entries),
            faults_in_circle(commander, entries),
        )
        faults += [f"{commander}: {fault}" for fault in broken]
    return faults


def _balances(world: World, commander: Commander) -> Iterator[tuple[str, object, object]]:
    game_settings = GameSettings.load()
    battles = list(Battle.objects.of(commander))
    won = [each for each in battles if each.winner == each.side_of(commander.pk)]

    warriors = world.warriors[commander.pk] + _bought(world, commander)
    warriors.subtract(_dead(commander, battles))
    yield "the count of warriors", warriors_of(commander), warriors
    for army in commander.armies.all():
        yield f"the size of army {army.pk}", army.size, sum(army.counts().values())

    ledger = list(commander.ledger.order_by("pk"))
    totals = list(accumulate(entry.amount for entry in ledger))
    yield "gold", commander.gold, totals[-1]
    wrong = sum(entry.balance != total for entry, total in zip(ledger, totals, strict=True))
    yield "the number of wrong balances in the ledger", wrong, 0

    hours = (commander.income_counted_at - world.income_counted_at) // HOUR
    yield "income", _paid(commander, Reason.INCOME), hours * game_settings.gold_per_hour
    yield "loot", _paid(commander, Reason.LOOT), sum(each.loot for each in won)
    stars = max((each.stars for each in won if each.against_computer), default=0)
    yield "the campaign's prizes", _paid(commander, Reason.PRIZE), stars * game_settings.star_prize
    prizes = commander.card_games.aggregate(all=Sum("gold", default=0))["all"]
    yield "gold from cards", _paid(commander, Reason.CARDS), prizes
    wins = commander.card_games.filter(status=CardGame.Status.WON).count()
    yield "the number of card prizes", commander.ledger.filter(reason=Reason.CARDS).count(), wins

    gains = (
        (each.rating_change or 0) * (1 if each.attacker_id == commander.pk else -1)
        for each in battles
    )
    yield "the rating", commander.rating, game_settings.starting_rating + sum(gains)
    yield "victories", commander.victories, sum(each.rating_change is not None for each in won)
    yield "has an army", commander.has_army, commander.armies.exists()
    yield "unread reports", commander.unread_reports, commander.defences.filter(unread=True).count()


def _bought(world: World, commander: Commander) -> Counter[str]:
    type_costing = {price * RECRUITS: key for key, price in world.prices.items()}
    bought: Counter[str] = Counter()
    for purchase in commander.ledger.filter(reason=Reason.RECRUITS):
        bought[type_costing[-purchase.amount]] += RECRUITS
    return bought


def _dead(commander: Commander, battles: list[Battle]) -> Counter[str]:
    """A defender's are only wounded."""
    dead = Counter[str]()
    for battle in battles:
        if battle.attacker_id == commander.pk:
            for unit, count in battle.read_report().battle.attacker.losses.items():
                dead[unit.key] += count
    return dead


def _paid(commander: Commander, *reasons: str) -> int:
    return sum(commander.ledger.filter(reason__in=reasons).values_list("amount", flat=True))


def _broken_promises(commander: Commander, entries: list[Entry]) -> Iterator[str]:
    """What was acknowledged is stored once. What got no answer may be stored or not."""
    for kinds, stored in (
        ((operations.recruit,), commander.ledger.filter(reason=Reason.RECRUITS)),
        (_ATTACKS, commander.attacks),
    ):
        sent = [entry for entry in entries if entry.operation in kinds]
        least = sum(bool(entry.redirects) for entry in sent)
        most = sum(bool(entry.redirects) or entry.unanswered for entry in sent)
        if not least <= (count := stored.count()) <= most:
            yield f"{kinds[0].__name__} was acknowledged {least} times, and stored {count} times"
    for entry in entries:
        if entry.redirects and not _is_stored(entry, entries):
            yield f"{entry.form.path} was acknowledged, but its result is missing"


def _lost_moves(world: World, commander: Commander, entries: list[Entry]) -> Iterator[str]:
    """Each move is sent for the step that is stored, so one that is sent again had been lost."""
    played = {game.token: len(game.moves.split()) for game in commander.card_games.over()}
    for owner, cookies in world.sessions:
        if owner == commander and (game := SessionStore(cookies["sessionid"]).game):
            played.setdefault(game.token, game.step)
    acknowledged = Counter(
        (str(entry.form.fields["game"]), int(str(entry.form.fields["step"])))
        for entry in entries
        if entry.operation is operations.play_a_card and entry.redirects
    )
    for (token, step), times in acknowledged.items():
        if times > 1 or step >= played.get(token, 0):
            yield f"move {step + 1} of game {token} was acknowledged, and then lost"


def _is_stored(entry: Entry, entries: list[Entry]) -> bool:
    fields, redirect = entry.form.fields, entry.redirects[0]
    if entry.operation in _ATTACKS:
        return Battle.objects.filter(token=redirect.split("/")[-2]).exists()
    if entry.operation is operations.merge:
        return not Army.objects.filter(pk=str(fields["armies"])).exists()
    if entry.operation is operations.split:
        return _has_existed(int(redirect.rpartition("#army-")[2]), str(fields["name"]), entries)
    return True


def _has_existed(army_id: int, name: str, entries: list[Entry]) -> bool:
    """The army stands, or its owner merged it away, or it has fought."""
    return (
        Army.objects.filter(pk=army_id).exists()
        or any(entry.form.fields.get("armies") == army_id for entry in entries)
        or Battle.objects.filter(search_key__contains=name).exists()
    )
