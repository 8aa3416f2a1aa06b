"""The hosts of wars, and the strongest lord's study of them."""

from dataclasses import asdict

from fronts.forecast.lords import Lord, mix_of
from fronts.models.wars import QueensMix, WarHost
from heroes_lib.background import Chore, compute_apart

_STUDYING = Chore()


def store_host(host: WarHost) -> WarHost:
    details = {"number": host.number, "troops": host.troops}
    return WarHost.objects.get_or_create(digest=host.digest, defaults=details)[0]


def begin_study(host: WarHost) -> None:
    """The Queen studies a new host while her opponent is planning."""
    if not QueensMix.objects.filter(host=host).exists():
        _STUDYING.start(lambda: study(host))


def study(host: WarHost) -> None:
    mix = compute_apart(mix_of, Lord.QUEEN, host.army)
    QueensMix.objects.get_or_create(host=host, defaults=asdict(mix))
