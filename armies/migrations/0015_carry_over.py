"""Carries a site's world over to the six rules. A rung that the admin has edited stays as it is."""

from datetime import timedelta
from importlib import import_module
from typing import Any

from django.db import migrations
from django.db.models import F, Q
from django.utils import timezone

OLD_RUNGS = import_module("armies.migrations.0002_starting_world").LADDER
#: These were in the catalog.
RUSSIAN_NAMES = {
    "Old Scarecrow": "Старое Пугало",
    "Field poachers": "Браконьеры",
    "Marta the Woodcutter": "Дровосек Марта",
    "Logging gang": "Артель дровосеков",
    "Baron Spur": "Барон Шпора",
    "Sunday hunt": "Воскресная охота",
    "Widow Yew": "Тисовая Вдова",
    "Longbow sisters": "Сёстры тетивы",
    "Captain Hedgehog": "Капитан Ёж",
    "Pike square": "Каре пикинёров",
    "Abbot Anvil": "Аббат Наковальня",
    "Shield brothers": "Братство щита",
    "Khan Dust": "Хан Суховей",
    "Steppe riders": "Степные всадники",
    "Jarl Frostbeard": "Ярл Седобород",
    "Longship crews": "Морская дружина",
    "Marshal Ironside": "Маршал Железный Бок",
    "Iron legion": "Железный легион",
    "The Ashen Empress": "Пепельная императрица",
    "Imperial host": "Имперская рать",
}
OLD_RUSSIAN_LESSONS = (
    "В простом бою важен только урон. Больше всего урона за свою цену дают луки и топоры.",
    "В тактическом бою подставьте под топоры одного воина, а следом пустите кавалерию.",
    "Копья наносят кавалерии двойной урон. Ведите их в бой в броне.",
    "Стрелы почти не берут меч и щит. Выбирайте бой в броне.",
    "Коней оставьте дома. В бою в броне топоры прорубают доспехи копейщиков.",
    "Эти щиты держат почти любой удар, но в простом бою броня не в счёт. Берите топоры.",
    "Щиты от стрел или копья от коней? В бою в броне выбирайте копья.",
    "Топоры и луки, почти без брони. В бою в броне меч и щит одолеет и тех и других.",
    (
        "В тактическом бою выставьте по одному воину против каждого из трёх типов, а "
        "четвёртой — кавалерию."
    ),
    (
        "Здесь все типы воинов, и каждого много. Один верно выбранный тип лучше смешанного "
        "войска: найдите его в симуляторе."
    ),
)
# Ground, mark for the third star, the warriors in melee order, and the lesson in both languages.
NEW_RUNGS = {
    "Old Scarecrow": (
        "field",
        60,
        {"sword": 80},
        (
            "Merge your armies, and you are strong enough. In the open field only damage "
            "counts, so axes and bows win for the least gold."
        ),
        (
            "Объедините свои войска, и сил хватит. В чистом поле важен только "
            "урон, и дешевле всего его дают топоры и луки."
        ),
    ),
    "Marta the Woodcutter": (
        "walls",
        50,
        {"axe": 8, "archer": 130},
        (
            "A cheaper army earns more stars. Arrows barely scratch sword and shield, so send "
            "those alone."
        ),
        (
            "Чем дешевле войско, тем больше звёзд. Стрелы почти не берут меч и щит: пошлите "
            "только их."
        ),
    ),
    "Baron Spur": (
        "walls",
        50,
        {"cavalry": 150},
        "Spearmen do double damage to cavalry. Gather about 30, and send nobody else.",
        ("Копья наносят кавалерии двойной урон. Соберите около 30 и не посылайте больше никого."),
    ),
    "Widow Yew": (
        "forest",
        70,
        {"archer": 340},
        "In the forest archers shoot first. Sword and shield come through the volley whole.",
        "В лесу первыми бьют луки. Меч и щит переживают залп без потерь.",
    ),
    "Captain Hedgehog": (
        "walls",
        80,
        {"spear": 250},
        "Leave your horses at home. Axes cut through spearmen's armor.",
        "Коней оставьте дома. Топоры прорубают доспехи копейщиков.",
    ),
    "Abbot Anvil": (
        "forest",
        70,
        {"sword": 500},
        (
            "Each warrior strikes only once. Let one axeman take all the swords, and put "
            "cavalry second."
        ),
        (
            "Каждый воин бьёт лишь раз. Подставьте под все мечи один топор, а следом поставьте "
            "кавалерию."
        ),
    ),
    "Khan Dust": (
        "walls",
        50,
        {"cavalry": 1000, "archer": 500},
        ("Shields for the arrows, or spears for the horses? There are more horses: choose spears."),
        "Щиты от стрел или копья от коней? Коней больше: выбирайте копья.",
    ),
    "Jarl Frostbeard": (
        "walls",
        50,
        {"axe": 1000, "archer": 1600},
        "Axes and bows, with little armor. Sword and shield beats both.",
        "Топоры и луки, почти без брони. Меч и щит одолеет и тех и других.",
    ),
    "Marshal Ironside": (
        "forest",
        70,
        {"sword": 500, "spear": 500, "axe": 1200},
        "Meet each of the three types with one warrior. Put cavalry fourth.",
        "Выставьте по одному воину против каждого из трёх типов, а четвёртой — кавалерию.",
    ),
    "The Ashen Empress": (
        "field",
        70,
        {"cavalry": 550, "spear": 550, "axe": 550, "sword": 550, "archer": 550},
        (
            "Every type, in force. She has paid for armor and horses, which count for nothing "
            "in the open field."
        ),
        (
            "Здесь все типы воинов, и каждого много. Она заплатила за броню и коней, а в чистом"
            " поле они не в счёт."
        ),
    ),
}


def carry_over(apps: Any, schema_editor: Any) -> None:
    typed = dict(apps.get_model("armies", "LadderPhrase").objects.values_list("english", "russian"))
    lessons = {rung[2]: words for rung, words in zip(OLD_RUNGS, OLD_RUSSIAN_LESSONS, strict=True)}
    write_russian(apps, RUSSIAN_NAMES | lessons | typed)
    renew_stock_rungs(apps, typed)
    if settings := apps.get_model("armies", "GameSettings").objects.first():
        keep_newcomer_shields(apps, timedelta(hours=settings.newcomer_shield_hours))
        # The old default was a share of the killed, and far too little of the whole army's price.
        if settings.loot_percent == 5:
            settings.loot_percent = 50
            settings.save()
    house_the_wounded(apps, timedelta(hours=settings.wounded_hours if settings else 12))


def write_russian(apps: Any, russian: dict[str, str]) -> None:
    """Reports and ledgers get theirs too, as they outlive a rung."""
    rungs = apps.get_model("armies", "Commander").objects.filter(ladder_rank__isnull=False)
    armies = apps.get_model("armies", "Army").objects.filter(commander__in=rungs)
    ledger = apps.get_model("armies", "LedgerEntry").objects.filter(reason__in=("ladder", "prize"))
    battles = apps.get_model("battles", "Battle").objects.filter(against_computer=True)
    for english, words in russian.items():
        if words == english:
            continue
        rungs.filter(lesson=english).update(lesson_ru=words)
        if len(english) <= 40:
            rungs.filter(username=english).update(username_ru=words[:30])
            armies.filter(name=english).update(name_ru=words[:40])
            ledger.filter(note=english).update(note_ru=words[:30])
            battles.filter(defender_name=english).update(defender_name_ru=words[:30])
            battles.filter(report__defender__army=english).update(defending_army_ru=words[:40])


def renew_stock_rungs(apps: Any, typed: dict[str, str]) -> None:
    keys = set(apps.get_model("armies", "UnitType").objects.values_list("key", flat=True))
    rungs = apps.get_model("armies", "Commander").objects.filter(ladder_rank__isnull=False)
    for name, army_name, old_lesson, old_counts in OLD_RUNGS:
        rung = rungs.filter(username=name, lesson=old_lesson).first()
        ground, percent, counts, lesson, lesson_ru = NEW_RUNGS[name]
        if not rung or typed.keys() & {name, army_name, old_lesson} or counts.keys() - keys:
            continue
        if [describe(army) for army in rung.armies.all()] != [
            (army_name, old_counts, melee(list(old_counts)))
        ]:
            continue
        rung.lesson, rung.lesson_ru, rung.third_star_percent = lesson, lesson_ru, percent
        rung.save()
        army = rung.armies.get()
        army.ground, army.melee_order, army.size = ground, list(counts), sum(counts.values())
        army.version += 1
        army.save()
        army.troops.all().delete()
        for key, count in counts.items():
            army.troops.create(unit_type_id=key, count=count)


def describe(army: Any) -> Any:
    return army.name, dict(army.troops.values_list("unit_type", "count")), melee(army.melee_order)


def melee(order: list[str]) -> list[str]:
    """Saving a rung unchanged dropped the archers from its order."""
    return [key for key in order if key != "archer"]


def keep_newcomer_shields(apps: Any, length: timedelta) -> None:
    """Those that are running become ordinary shields."""
    players = apps.get_model("armies", "Commander").objects.filter(ladder_rank=None)
    newcomers = players.filter(newcomer_since__isnull=False)
    for end in (F("newcomer_until"), F("newcomer_since") + length):
        running = newcomers.alias(end=end).filter(end__gt=timezone.now())
        running.filter(Q(shielded_until=None) | Q(shielded_until__lt=end)).update(
            shielded_until=end
        )


def house_the_wounded(apps: Any, stay: timedelta) -> None:
    """An army that was destroyed is there again, with the name and order that its report shows."""
    rebuilt: dict[Any, Any] = {}
    homeless = apps.get_model("armies", "Wounded").objects.filter(army=None)
    for wounded in homeless.select_related("commander"):
        commander = wounded.commander
        falls = list(commander.defences.filter(defender_destroyed=True).order_by("-fought_at"))
        # The wounded of a defence were due in three waves.
        times = [wounded.returns_at - stay * wave / 3 for wave in (1, 2, 3)]
        hurt = commander.defences.filter(fought_at__in=times).values_list("defending_army_id")
        own = [each for each in falls if (each.defending_army_id,) in hurt]
        fall = next(iter(own or falls), None)
        if (key := (commander.pk, fall and fall.pk)) not in rebuilt:
            rebuilt[key] = rebuild(commander, fall.report["defender"] if fall else {})
        homeless.filter(pk=wounded.pk).update(army=rebuilt[key])


def rebuild(commander: Any, reported: Any) -> Any:
    free = set(range(1, 51)) - set(commander.armies.values_list("slot", flat=True))
    if not free:
        return commander.armies.first()
    commander.has_army = True
    commander.save(update_fields=["has_army"])
    name = reported.get("army", "Veterans")
    return commander.armies.create(
        slot=min(free),
        name=name,
        name_key=" ".join(name.casefold().replace("ё", "е").split()),
        melee_order=reported.get("order", []),
        size=0,
    )


class Migration(migrations.Migration):
    dependencies = [("armies", "0014_six_rules"), ("battles", "0007_stars")]
    operations = [migrations.RunPython(carry_over)]
