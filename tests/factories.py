import factory
from factory.django import DjangoModelFactory, Password

from armies.models import Army, Commander, GameSettings, UnitType, by_unit
from armies.services.armies import found_army
from rules import war

PASSWORD = "correct-horse-9"


class UnitTypeFactory(DjangoModelFactory):
    class Meta:
        model = UnitType

    key = factory.Sequence(lambda n: f"mage{n}")
    name_en = "Mage"
    name_ru = "Маг"
    min_damage, max_damage, hp, armor, price = 3, 8, 2, 0, 25


class CommanderFactory(DjangoModelFactory):
    """With the starting armies, or with `armies=[{"axe": 10}, ...]` in their place."""

    class Meta:
        model = Commander
        skip_postgeneration_save = True

    username = factory.Sequence(lambda n: f"Commander {n}")
    password = Password(PASSWORD)

    @factory.post_generation
    def armies(self, create, extracted):
        if extracted is not None:
            self.armies.all().delete()
            for troops in extracted:
                ArmyFactory(commander=self, troops=troops)


class ArmyFactory(DjangoModelFactory):
    """The melee order is that of `troops`."""

    class Meta:
        model = Army

    commander = factory.SubFactory(CommanderFactory, armies=[])
    name = factory.Sequence(lambda n: f"Host {n}")
    troops = {"axe": 10}

    @classmethod
    def _create(cls, model_class, commander, name, troops):
        value = war.Army.of(by_unit(troops, UnitType.objects.by_key()), list(troops))
        return found_army(commander, name, value)


def configure(**values):
    assert GameSettings.objects.update(**values) == 1
