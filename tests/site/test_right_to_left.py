import re

import pytest

from armies.models import UnitType
from tests.factories import CommanderFactory
from tests.site.world import build_world

ISOLATED = re.compile(r"\u2068[^\u2069]*\u2069|<bdi>.*?</bdi>|value=\"[^\"]*\"")
LETTER = re.compile(r".{0,40}[א-ת]+")


@pytest.mark.full
def test_a_right_to_left_name_is_isolated_on_every_page(client_of, admin):
    UnitType.objects.filter(key="axe").update(name_en="גרזן")
    commander = CommanderFactory(username="דוד")
    owner = client_of(commander)
    world = build_world(commander, owner, enemy="שרה", army_name="צבא")
    visits = [(owner, url) for url in world.pages] + [(admin, url) for url in world.admin_pages]

    responses = {url: client.get(url) for client, url in visits}

    pages = {
        url: each.content.decode()
        for url, each in responses.items()
        if "html" in each["Content-Type"]
    }
    bare = {url: LETTER.findall(ISOLATED.sub("", page))[:3] for url, page in pages.items()}
    assert {url: found for url, found in bare.items() if found} == {}
    assert sum("\u2068" in page for page in pages.values()) > 35
