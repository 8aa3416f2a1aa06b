from collections.abc import Iterable
from datetime import date

from django.db.models import Exists, OuterRef, QuerySet
from django.utils.crypto import salted_hmac

from armies.models import Commander, GameSettings, UnitType
from fronts.models.tournament import Entry, SeasonScore, Tournament
from fronts.models.wars import WarHost
from heroes_lib.moments import today
from rules.war.hosts import daily_host_number


def tournament_of(day: date) -> Tournament | None:
    """Today's is there, unsaved, before anyone has entered."""
    stored = Tournament.objects.select_related("host").filter(day=day).first()
    if stored or day != today() or not (unit_types := UnitType.objects.by_key()):
        return stored
    return Tournament(day=day, host=WarHost.numbered(daily_host_number(day), unit_types))


def address_key(day: date, network: str) -> str:
    return salted_hmac(f"tournament {day}", network).hexdigest()


def would_be_extra(day: date, network: str) -> bool:
    """Whether a plan sealed from there now could win no gold."""
    earlier = Entry.objects.filter(tournament_id=day, address=address_key(day, network))
    return GameSettings.load().one_prize_an_address and earlier.exists()


def latest_entries(commander: Commander) -> tuple[Entry | None, Entry | None]:
    """Today's, and the last one before it."""
    latest = commander.entries.select_related("tournament").order_by("-tournament_id")[:2]
    by_is_today = {entry.tournament_id == today(): entry for entry in reversed(latest)}
    return by_is_today.get(True), by_is_today.get(False)


def table_of(tournament: Tournament) -> QuerySet[Entry]:
    placed = Entry.objects.filter(tournament=tournament, place__isnull=False)
    return placed.prefetch_related("commander").order_by("place")


def last_settled_day() -> date | None:
    return Tournament.objects.exclude(settled_at=None).values_list("day", flat=True).first()


def season_table(season: date) -> QuerySet[SeasonScore]:
    return _unbarred().filter(season=season).prefetch_related("commander").order_by("-points", "id")


def place_in_season(score: SeasonScore) -> int:
    """Equal points share a place, as they share the title."""
    return season_table(score.season).filter(points__gt=score.points).count() + 1


def with_places(scores: Iterable[SeasonScore], start: int) -> list[tuple[int, SeasonScore]]:
    """For a run of the season's table that begins at row `start`."""
    places: dict[int, int] = {}
    rows = []
    for number, score in enumerate(scores, start):
        place = number if places else place_in_season(score)
        rows.append((places.setdefault(score.points, place), score))
    return rows


def seasons_won(commander: Commander) -> list[date]:
    """The months that are over and settled, in which nobody had more points."""
    better = _unbarred().filter(season=OuterRef("season"), points__gt=OuterRef("points"))
    led = _unbarred().filter(~Exists(better), commander=commander).order_by("-season")
    if not (seasons := list(led.values_list("season", flat=True))):
        return []
    first_open_day = Tournament.objects.due().values_list("day", flat=True).first() or today()
    return [season for season in seasons if season < first_open_day.replace(day=1)]


def _unbarred() -> QuerySet[SeasonScore]:
    return SeasonScore.objects.filter(commander__is_active=True)
