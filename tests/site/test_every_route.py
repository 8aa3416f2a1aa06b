"""Tests that walk the whole site, so that a new route is covered from the day it is added."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from armies.models import Commander, UnitType
from tests.actions import attack, deal, play
from tests.factories import ArmyFactory, CommanderFactory
from tests.site.world import build_world

SIGN_IN = "sent to sign in"
#: What a GET gives a guest, the owner and another player. An admin gets what another player does.
OPEN = (200, 200, 200)
MEMBERS = (SIGN_IN, 200, 200)
OWNER_ONLY = (SIGN_IN, 200, 404)
REDIRECTS = POST_ONLY = (302, 302, 302)
EXPECTED = {
    **dict.fromkeys(["home", "healthz", "accounts:reset-confirm"], OPEN),
    **{
        f"cards:{name}": OPEN
        for name in ["table", "new", "lesson", "rules", "daily", "history", "game", "review"]
    },
    "cards:challenge": OPEN,
    "cards:hint-warning": OPEN,
    **{f"battles:{name}": OPEN for name in ["report", "rankings", "profile", "simulator", "rules"]},
    **dict.fromkeys(
        ["accounts:account", "accounts:password", "accounts:download", "accounts:delete"], MEMBERS
    ),
    **{f"armies:{name}": MEMBERS for name in ["list", "raise", "merge", "compare", "ledger"]},
    **{
        f"battles:{name}": MEMBERS
        for name in [
            *("opponents", "campaign", "attack", "odds", "details"),
            *("recruit", "recruit-odds", "reports"),
        ]
    },
    **{f"armies:{name}": OWNER_ONLY for name in ["detail", "move", "split", "recruit", "dismiss"]},
    **dict.fromkeys(
        [
            "armies:order",
            "armies:rename",
            "armies:station",
            "cards:resume",
            "armies:militia",
            "battles:mark-read",
            "accounts:logout",
            "accounts:claim",
            "cards:undo",
            "cards:hint",
            "cards:best",
        ],
        POST_ONLY,
    ),
    **dict.fromkeys(["set_language", "cards:play-again"], REDIRECTS),
    **dict.fromkeys(["accounts:signup", "accounts:login"], (200, 302, 302)),
    "cards:puzzles": REDIRECTS,
    "cards:puzzle": OPEN,
    "cards:restock": POST_ONLY,
    **dict.fromkeys(["accounts:reset", "armies:picture"], (404, 404, 404)),
    **{f"fronts:{name}": OPEN for name in ["wars", "war", "tournament", "season", "rules"]},
    **{
        f"fronts:war-{name}": POST_ONLY for name in ["new", "draft", "seal", "rematch", "challenge"]
    },
    **{f"fronts:tournament-{name}": POST_ONLY for name in ["draft", "seal"]},
    **dict.fromkeys(["fronts:war-answered", "fronts:tournament-today"], REDIRECTS),
    "battles:revenge": (SIGN_IN, 302, 404),
    **{f"march:{name}": OPEN for name in ["table", "new", "daily", "best", "rules", "run"]},
    **{f"march:{name}": POST_ONLY for name in ["start_daily", "again", "give_up"]},
    "march:fight": (404, 200, 404),
    **{f"circles:{name}": OPEN for name in ["index", "circle", "qr", "news", "seat"]},
    **{f"circles:{name}": (404, 200, 404) for name in ["settings", "round", "pair", "contest"]},
    "circles:plan": (404, 302, 404),
    **{
        f"circles:{name}": POST_ONLY
        for name in [
            *("new", "join", "nickname", "leave", "change", "replace-link", "delete", "remove"),
            *("hand-over", "evening", "stop-evening", "daily", "stop-daily", "pick", "challenge"),
            *("play", "draft", "seal", "close"),
        ]
    },
}
MARKUP = "<i x=\"'>&{{7}}%s%(a)s{0}"


def outcome(response):
    return (
        SIGN_IN
        if response.get("Location", "").startswith("/accounts/login/")
        else response.status_code
    )


def test_every_route_as_guest_owner_outsider_and_admin(world, client, owner, outsider, admin):
    seen = {
        name: {
            tuple(outcome(each.get(url)) for each in (client, owner, outsider, admin))
            for url in urls
        }
        for name, urls in world.routes.items()
    }

    assert seen == {name: {(*outcomes, outcomes[2])} for name, outcomes in EXPECTED.items()}


def test_only_the_owner_can_change_an_army(world, outsider, admin):
    data = {"stamp": 0, "count_axe": 1, "name": "Mine", "order": "cavalry,sword,spear,axe"}
    urls = [url for url in world.pages if url.startswith(world.army.get_absolute_url())]

    assert [client.post(url, data).status_code for url in urls for client in (outsider, admin)] == [
        404
    ] * 16


def test_the_admin_is_for_admins(world, client, owner, admin):
    for url in world.admin_pages:
        assert admin.get(url, follow=True).status_code == 200, url
        assert all(each.get(url).url.startswith("/admin/login/") for each in (client, owner)), url


@pytest.mark.parametrize("language", ["en", "ru"])
def test_markup_in_every_name_is_shown_as_text(client_of, admin, language):
    UnitType.objects.update(name_en=MARKUP, name_ru=MARKUP)
    Commander.objects.filter(ladder_rank=1).update(username=MARKUP + "1", lesson=MARKUP)
    commander = CommanderFactory(username=MARKUP)
    owner = client_of(commander)
    world = build_world(commander, owner, enemy=MARKUP + "2", army_name=MARKUP)
    visits = [(owner, url) for url in world.pages] + [(admin, url) for url in world.admin_pages]

    responses = {
        url: client.get(url, headers={"Accept-Language": language}) for client, url in visits
    }

    pages = {
        url: each.content.decode()
        for url, each in responses.items()
        if "html" in each["Content-Type"]
    }
    assert [url for url, page in pages.items() if "<i x=" in page or "&amp;lt;" in page] == []
    shown = "&lt;i x=&quot;&#x27;&gt;&amp;{{7}}%s%(a)s{0}"
    assert shown in pages[world.battle.get_absolute_url()].partition("<battle-playback")[2]
    assert sum(shown in page for page in pages.values()) > 35


def test_every_page_has_a_strict_policy_and_needs_no_exception(world, owner):
    for url in world.pages:
        response = owner.get(url)
        assert "default-src 'self'" in response["Content-Security-Policy"], url
        assert "unsafe" not in response["Content-Security-Policy"]
        inline = r"<style|<script(?![^>]* src=)|\s(style|on\w+)=|(src|href)=\"(https?:)?//"
        assert not re.search(inline, response.getvalue().decode()), url


@pytest.mark.postgres
def test_query_counts_stay_flat_as_the_site_grows(world, owner):
    def counts():
        seen = {}
        for url in world.pages:
            with CaptureQueriesContext(connection) as queries:
                owner.get(url)
            seen[url] = len(queries)
        return seen

    def grow():
        for _ in range(6):
            ours = ArmyFactory(commander=world.commander, troops={"axe": 50, "spear": 50})
            attack(CommanderFactory().armies.first(), ours)
            deal(owner, "2C")
            play(owner, "2C")

    grow()
    counts()
    before = counts()
    grow()

    assert counts() == before
