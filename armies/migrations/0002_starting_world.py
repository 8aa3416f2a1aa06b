"""The five unit types, the game settings and the ladder of computer commanders.

A migration runs once, so nothing here ever overwrites what the admin has changed.
"""

from typing import Any

from django.db import migrations
from django.utils import timezone

FIELDS = (
    "key",
    "name_en",
    "name_ru",
    "min_damage",
    "max_damage",
    "hp",
    "armor",
    "ranged",
    "price",
    "specialities",
)
UNIT_TYPES: tuple[tuple[Any, ...], ...] = (
    ("archer", "Archer", "Лук", 1, 5, 2, 0, True, 9, {}),
    ("axe", "Axeman", "Топор", 2, 6, 3, 1, False, 12, {}),
    (
        "spear",
        "Spearman",
        "Копьё",
        1,
        5,
        5,
        2,
        False,
        17,
        {"cavalry": {"damage": 100, "armor": 50}},
    ),
    (
        "sword",
        "Sword and shield",
        "Меч и щит",
        1,
        4,
        4,
        3,
        False,
        15,
        {"archer": {"damage": 0, "armor": 50}},
    ),
    ("cavalry", "Cavalry", "Кавалерия", 1, 5, 7, 2, False, 18, {}),
)
# Commander, army, lesson, and the warriors in melee order.
LADDER = (
    (
        "Old Scarecrow",
        "Field poachers",
        "In a Basic battle only damage counts. Archers and axemen deal the most for their price.",
        {"archer": 15},
    ),
    (
        "Marta the Woodcutter",
        "Logging gang",
        "In a Tactical battle, let one warrior take all the axes, then send in cavalry.",
        {"axe": 35},
    ),
    (
        "Baron Spur",
        "Sunday hunt",
        "Spearmen do double damage to cavalry. Bring them to an Armored battle.",
        {"cavalry": 60},
    ),
    (
        "Widow Yew",
        "Longbow sisters",
        "Arrows barely scratch sword and shield. Make it an Armored battle.",
        {"archer": 200},
    ),
    (
        "Captain Hedgehog",
        "Pike square",
        "Leave your horses at home. In an Armored battle, axes cut through spearmen's armor.",
        {"spear": 200},
    ),
    (
        "Abbot Anvil",
        "Shield brothers",
        "These shields stop most blows, but in a Basic battle armor counts for nothing. Bring axes.",
        {"sword": 400},
    ),
    (
        "Khan Dust",
        "Steppe riders",
        "Shields for the arrows, or spears for the horses? In an Armored battle, choose spears.",
        {"cavalry": 600, "archer": 300},
    ),
    (
        "Jarl Frostbeard",
        "Longship crews",
        "Axes and bows, with little armor. In an Armored battle, sword and shield beats both.",
        {"axe": 1000, "archer": 1000},
    ),
    (
        "Marshal Ironside",
        "Iron legion",
        "In a Tactical battle, meet each of the three types with one warrior. Put cavalry fourth.",
        {"sword": 450, "spear": 450, "axe": 1100},
    ),
    (
        "The Ashen Empress",
        "Imperial host",
        "Every type, in strength. One well-chosen type beats a mix: find it in the simulator.",
        {"cavalry": 850, "spear": 850, "axe": 850, "sword": 850, "archer": 850},
    ),
)


def create_world(apps: Any, schema_editor: Any) -> None:
    apps.get_model("armies", "GameSettings").objects.create(pk=1)
    strengths = {}
    for row in UNIT_TYPES:
        stats = dict(zip(FIELDS, row, strict=True))
        unit = apps.get_model("armies", "UnitType").objects.create(**stats)
        # The first entry of its history, so that the admin can revert to these values.
        apps.get_model("armies", "HistoricalUnitType").objects.create(
            id=unit.pk, history_date=timezone.now(), history_type="+", **stats
        )
        strengths[unit.key] = unit.min_damage + unit.max_damage + unit.hp + unit.armor
    # Bulk creation sends no signal, so these commanders get no starting armies or gold.
    commanders = apps.get_model("armies", "Commander")
    for rank, (name, army_name, lesson, counts) in enumerate(LADDER, start=1):
        computer = commanders(
            username=name, username_key=name.lower(), password="!", ladder_rank=rank, lesson=lesson
        )
        commanders.objects.bulk_create([computer])
        army = commanders.objects.get(ladder_rank=rank).armies.create(
            slot=1,
            name=army_name,
            name_key=army_name.lower(),
            melee_order=list(counts),
            size=sum(counts.values()),
            strength=sum(strengths[key] * count for key, count in counts.items()),
        )
        for key, count in counts.items():
            army.troops.create(unit_type_id=key, count=count)
        index_name(apps, name, commander=army.commander)
        index_name(apps, army_name, army=army)


def index_name(apps: Any, name: str, **owner: Any) -> None:
    model = apps.get_model("armies", "NameTail")
    tails = sorted({name[start:].lower().lstrip().encode() for start in range(len(name))})
    model.objects.bulk_create(model(tail=tail, **owner) for tail in tails)


class Migration(migrations.Migration):
    dependencies = [("armies", "0001_initial")]
    operations = [migrations.RunPython(create_world)]
