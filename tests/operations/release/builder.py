"""Plays a little of everything on a new site, and writes the site out."""

import json
import tomllib
from datetime import UTC, datetime, timedelta

import time_machine
from django.conf import global_settings
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.db import connection
from django.test import Client, override_settings
from django.utils import timezone

from armies.models import Army, UnitType
from armies.services import armies as army_services
from armies.services import recruiting
from battleofcards.models import DailyDeal
from heroes_lib.moments import today
from sandbox.harness.site import ROOT
from tests.actions import attack, deal, play
from tests.factories import PASSWORD, CommanderFactory
from tests.operations.release import FOLDER, SECRET_KEY

DECK = "5D 7C 6S 7S 2H 3H"


@override_settings(
    SECRET_KEY=SECRET_KEY,
    PASSWORD_HASHERS=global_settings.PASSWORD_HASHERS,
    ALLOWED_HOSTS=["testserver"],
)
def build():
    call_command("migrate", verbosity=0)
    guide = _play()
    # So that the games in progress open on any date.
    Session.objects.update(expire_date=datetime(9000, 1, 1, tzinfo=UTC))
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    for suffix, text in {
        "sql": "\n".join(connection.connection.iterdump()),
        "json": json.dumps(guide, ensure_ascii=False, indent=2),
    }.items():
        (FOLDER / f"{version}.{suffix}").write_text(text + "\n", "utf-8")
        print(FOLDER / f"{version}.{suffix}")


def _play():
    axe = UnitType.objects.get(key="axe")
    axe.name_en = "Berserker"
    axe.save()

    ivan = CommanderFactory(username="Иван", is_staff=True, is_superuser=True)
    olga = CommanderFactory(username="Olga")
    vanguard = ivan.armies.first()
    wolves = army_services.split(ivan, vanguard.pk, vanguard.version, {"axe": 7}, "Волки")
    recruiting.recruit(ivan, wolves.pk, 0, {"spear": 3})
    battle = attack(olga.armies.first(), ivan.armies.get(name="Home guard"), "tactical")

    player, guest = Client(), Client()
    player.post("/accounts/login/", {"username": ivan.username, "password": PASSWORD})
    finished = deal(player, DECK)
    play(player, DECK)
    player.post(f"{finished.get_absolute_url()}review/")
    finished.refresh_from_db()
    assert finished.review
    assert finished.gold
    for client in (player, guest):
        deal(client, DECK)
        play(client, "5D 7C")

    others = _more_battles(ivan) | _more_card_games()

    return {
        "account": {"username": ivan.username, "password": PASSWORD},
        "sessions": {"player": player.session.session_key, "guest": guest.session.session_key},
        "game": {"step": 2, "next_move": "6S"},
        "army": wolves.get_absolute_url(),
        "pages": {
            "/": "Иван",
            "/armies/": "Волки",
            wolves.get_absolute_url(): "Berserker",
            "/armies/gold/": "Волки",
            "/battles/": "Olga",
            "/battles/rankings/": "Olga",
            "/battles/reports/": "Olga",
            battle.get_absolute_url(): "Berserker",
            "/cards/games/": finished.token,
            finished.get_absolute_url(): finished.token,
            f"{finished.get_absolute_url()}review/": "chance of winning",
            "/accounts/download/": DECK,
            f"/admin/armies/unittype/{axe.pk}/history/": "Berserker",
            **others,
        },
        "parked": {"username": "Vera", "password": PASSWORD},
    }


def _more_battles(ivan):
    """The other rule sets: against the computer, and against an account since deleted."""
    gone = CommanderFactory(username="Departed")
    ladder = attack(ivan.armies.first(), Army.objects.get(commander__ladder_rank=1), "armored")
    orphan = attack(gone.armies.first(), ivan.armies.first(), "basic")
    gone.delete()
    return {ladder.get_absolute_url(): "Old Scarecrow", orphan.get_absolute_url(): "Departed"}


def _more_card_games():
    """The other endings and rule sets, a daily deal, and a game put aside by signing out."""
    client, pages = Client(), {}
    client.force_login(CommanderFactory(username="Vera"))
    for rules, deck, moves, words in [
        ("battle", "AC KC 2D", "AC KC", "Lost"),
        ("battle", DECK, "5D", "Abandoned"),
        ("scoundrel", "5D 7C 6S 2H", "5D 7C bare:6S 2H", "Scoundrel"),
        ("donsol", "5D 7C 6S 2H", "5D 7C 6S 2H", "Donsol"),
    ]:
        pages[deal(client, deck, rules).get_absolute_url()] = words
        play(client, moves)
    with time_machine.travel(timezone.now() - timedelta(days=1)):
        day = DailyDeal.objects.create(day=today(), deck=DECK)
        client.post("/cards/daily/")
        play(client, DECK)
    pages[f"/cards/daily/{day}/"] = "Vera"
    deal(client, DECK)
    play(client, "5D 7C")
    client.post("/accounts/logout/")
    return pages
