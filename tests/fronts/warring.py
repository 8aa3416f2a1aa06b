"""Playing three fronts through its pages."""

from fronts.models import War
from fronts.queries.tournament import tournament_of
from heroes_lib.moments import today
from rules.war import Army
from rules.war.fronts import FRONTS, Plan, even_split
from rules.war.war_armies import best_fronts

NOBODY = Army(())


def fields_of(plan):
    counts = {f"{front}.{key}": n for front, troops in plan.record.items() for key, n in troops}
    return counts | {"order": ",".join(unit.key for unit in plan.tactical.line)}


def all_on_basic(army):
    """It loses to any plan that mans the other two fronts."""
    return Plan(army, NOBODY, NOBODY)


def by_the_book(army):
    best = best_fronts(army)
    return Plan(*(Army.of({u: n for u, n in army.troops if best[u] is each}) for each in FRONTS))


def open_war(client, opponent="even"):
    address = client.post("/battles/wars/new/", {"opponent": opponent}).url
    return War.objects.get(token=address.split("/")[-2])


def seal(client, war, planner=even_split):
    fields = fields_of(planner(war.army.warriors))
    response = client.post(f"{war.get_absolute_url()}seal/", fields, follow=True)
    war.refresh_from_db()
    return response


def enter(client, planner=even_split, address="192.0.2.1"):
    tournament = tournament_of(today())
    fields, url = (
        fields_of(planner(tournament.army.warriors)),
        f"{tournament.get_absolute_url()}seal/",
    )
    return client.post(url, fields, follow=True, REMOTE_ADDR=address)


def text(response):
    return " ".join(response.getvalue().decode().replace("&#x27;", "'").split())
