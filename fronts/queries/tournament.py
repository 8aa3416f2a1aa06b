from collections.abc import Iterable
from datetime import date

from django.db.models import Exists, OuterRef, Q, QuerySet

from armies.models import Commander, UnitType
from fronts.models.tournament import Entry, SeasonScore, Tournament
from fronts.models.wars import WarArmy
from heroes_lib.moments import today
from rules.war.war_armies import daily_army_number


def tournament_of(day: date) -> Tournament | None:
    """Today's is there, unsaved, before anyone has entered."""
    stored = Tournament.objects.select_related("army").filter(day=day).first()
    if stored or day != today() or not (unit_types := UnitType.objects.by_key()):
        return stored
    return Tournament(day=day, army=WarArmy.numbered(daily_army_number(day), unit_types))


def table_of(tournament: Tournament) -> QuerySet[Entry]:
    """The struck and the banned leave gaps: the others keep the places that they took."""
    placed = Entry.objects.filter(tournament=tournament, place__isnull=False, struck_for="")
    placed = placed.filter(Q(commander=None) | Q(commander__is_active=True))
    return placed.prefetch_related("commander").order_by("place")


def last_settled_day() -> date | None:
    return Tournament.objects.exclude(settled_at=None).values_list("day", flat=True).first()


def season_table(season: date) -> QuerySet[SeasonScore]:
    return _unbanned().filter(season=season).prefetch_related("commander").order_by("-points", "id")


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
    better = _unbanned().filter(season=OuterRef("season"), points__gt=OuterRef("points"))
    led = _unbanned().filter(~Exists(better), commander=commander).order_by("-season")
    if not (seasons := list(led.values_list("season", flat=True))):
        return []
    first_open_day = Tournament.objects.due().values_list("day", flat=True).first() or today()
    return [season for season in seasons if season < first_open_day.replace(day=1)]


def _unbanned() -> QuerySet[SeasonScore]:
    return SeasonScore.objects.filter(commander__is_active=True, days__gt=0)
