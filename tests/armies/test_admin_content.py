"""The campaign's form, unit pictures and the balance lab."""

import re
from html import unescape
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from armies.models import Army, Commander, Rung, UnitPicture, UnitType
from heroes_lib.pictures import MAX_BYTES
from tests.actions import attack, text_of
from tests.factories import ArmyFactory
from tests.panel import as_drawn, errors_of, submit

pytestmark = pytest.mark.django_db

RUSSIAN = {"Accept-Language": "ru"}
NEW_RUNG = "/admin/armies/rung/add/"
FOX = {"place": 3, "username": "Sly Fox", "username_ru": "Лис", "army_name": "Cubs"}
FOX |= {"army_name_ru": "Лисята", "lesson": "Be quick.", "lesson_ru": "Не зевайте."}
FOX |= {"troops-axe-count": "1 000", "troops-spear-count": 5, "troops-spear-place": 1}


def campaign():
    rungs = list(Rung.objects.all())
    assert [rung.ladder_rank for rung in rungs] == list(range(1, len(rungs) + 1))
    return [rung.username for rung in rungs]


def test_a_rung_is_added_in_the_middle_moved_and_deleted(admin):
    before = campaign()

    submit(admin, NEW_RUNG, **FOX)

    assert campaign() == [*before[:2], "Sly Fox", *before[2:]]
    fox = Rung.objects.get(username="Sly Fox")
    army = fox.armies.get()
    assert (army.counts(), army.melee_order) == ({"axe": 1000, "spear": 5}, ["spear", "axe"])
    assert (fox.has_usable_password(), fox.ledger.exists()) == (False, False)
    for place, expected in ((11, [*before, "Sly Fox"]), (1, ["Sly Fox", *before])):
        submit(admin, f"/admin/armies/rung/{fox.pk}/change/", place=place)
        assert campaign() == expected
    admin.post(f"/admin/armies/rung/{fox.pk}/delete/", {"post": "yes"})
    assert campaign() == before


def test_two_rungs_with_the_same_english_keep_their_own_russian(admin):
    first = Rung.objects.first()
    same = {"lesson": first.lesson, "army_name": first.armies.get().name}

    submit(admin, NEW_RUNG, **FOX | same | {"lesson_ru": "", "army_name_ru": "Лисята"})

    assert Rung.objects.first().lesson_ru == first.lesson_ru != ""
    assert [each.name_ru for each in Army.objects.filter(name=same["army_name"])] == [
        "Браконьеры",
        "Лисята",
    ]


def test_a_rung_is_stationed_and_sets_its_third_star(admin):
    submit(admin, NEW_RUNG, **FOX, ground="forest", third_star_percent="65 %")

    fox = Rung.objects.get(username="Sly Fox")
    assert (fox.armies.get().ground, fox.third_star_percent) == ("forest", 65)


def test_the_list_shows_the_places_that_players_see(admin):
    Rung.objects.filter(ladder_rank=1).update(is_active=False)

    page = admin.get("/admin/armies/rung/")

    assert re.findall('"field-place">([^<]*)', page.text)[:3] == ["-", "1", "2"]
    assert "Delete selected rungs of the campaign" in text_of(page)


def test_a_rung_speaks_both_languages_even_in_reports_that_outlive_it(admin, owner):
    submit(admin, NEW_RUNG, **FOX)
    fox = Commander.objects.named("Sly Fox").get()
    attack_page = text_of(owner.get(f"/battles/attack/{fox.armies.get().pk}/", headers=RUSSIAN))
    report = attack(ArmyFactory(), fox.armies.get()).get_absolute_url()

    admin.post(f"/admin/armies/rung/{fox.pk}/delete/", {"post": "yes"})

    assert "Не зевайте." in attack_page
    assert "Лисята" in text_of(owner.get(report, headers=RUSSIAN))
    assert "Cubs" in text_of(owner.get(report))


@pytest.mark.parametrize(
    ("changes", "field"),
    [
        ({"place": 0}, "place"),
        ({"place": 12}, "place"),
        ({"username": "ivan"}, "username"),
        ({"username_ru": "Старое Пугало"}, "username_ru"),
        ({"troops-axe-count": "", "troops-spear-count": 0}, "troops"),
        ({"troops-axe-count": "2.5"}, "troops"),
        ({"lesson": ""}, "lesson"),
    ],
)
def test_a_bad_rung_is_refused_at_its_field(admin, commander, changes, field):
    assert list(errors_of(submit(admin, NEW_RUNG, **FOX | changes))) == [field]


def test_a_rung_keeps_its_army_and_one_that_lost_it_gets_another(admin):
    army = Army.objects.get(commander__ladder_rank=1)
    url = f"/admin/armies/rung/{army.commander_id}/change/"
    assert admin.post(f"/admin/armies/army/{army.pk}/delete/", {"post": "yes"}).status_code == 403

    army.delete()
    submit(admin, url, army_name="Crows", **{"troops-archer-count": 7})

    assert Army.objects.get(commander__ladder_rank=1).counts() == {"archer": 7}


def picture(kind="JPEG", size=(60, 30), mode="RGB"):
    Image.new(mode, size, "red").save(file := BytesIO(), kind)
    return file.getvalue()


def upload(admin, content):
    url = f"/admin/armies/unittype/{UnitType.objects.get(key='axe').pk}/change/"
    return url, submit(admin, url, picture=SimpleUploadedFile("axe.png", content, "image/png"))


def test_a_picture_is_drawn_anew_shown_and_removed(admin, client):
    url, _ = upload(admin, picture() + b"<script>hidden</script>")

    address = re.search('<image href="([^"]+)"', client.get("/battles/rules/").content.decode())[1]
    served = client.get(address)
    image = Image.open(BytesIO(served.content))
    assert (image.format, image.size, b"hidden" in served.content) == ("PNG", (256, 256), False)
    assert (image.getpixel((128, 128))[3], image.getpixel((0, 0))[3]) == (255, 0)
    assert "immutable" in served["Cache-Control"]

    submit(admin, url, no_picture="on")

    assert b"#unit-axe" in client.get("/battles/rules/").content


def test_what_is_not_a_small_whole_raster_is_refused_with_the_cause(admin):
    causes = {
        b'<svg xmlns="http://www.w3.org/2000/svg"/>': "not a whole PNG",
        picture("TIFF"): "not a whole PNG",
        picture("PNG")[:60]: "not a whole PNG",
        picture("PNG", (4097, 1), "1"): "at most 4096 pixels",
        picture().ljust(MAX_BYTES + 1): "at most 2 MB",
    }

    for content, cause in causes.items():
        assert cause in errors_of(upload(admin, content)[1])["picture"][0]
    assert not UnitPicture.objects.exists()


def test_a_cell_of_the_lab_gives_its_sizes_and_opens_only_what_is_saved(admin):
    UnitType.objects.exclude(key__in=["archer", "axe"]).update(price=12)
    axe = UnitType.objects.get(key="axe")
    form = as_drawn(admin.get(f"/admin/armies/unittype/{axe.pk}/change/"))

    page = admin.post(f"/admin/armies/unittype/{axe.pk}/lab/", form | {"hp": 9})

    before, after = page.context["lab"].sections()[0].maps
    archers_on_axes = before.rows[0][2][1]
    assert archers_on_axes[3:] == (67, 50, "rules=basic&a.archer=67&d.axe=50")
    assert f"/battles/simulator/?{archers_on_axes.simulation}" in unescape(page.content.decode())
    assert "67 : 50" in text_of(page)
    assert [bool(cell.simulation) for cell in after.rows[0][2][1:3]] == [False, True]
