from playwright.sync_api import expect

from armies.models import Troop, UnitType
from heroes_lib.pictures import MAX_BYTES
from tests.browser.conftest import PHONE, sign_in
from tests.factories import CommanderFactory


def test_the_unit_form_marks_an_outdated_preview_and_stops_a_huge_picture(open_page):
    CommanderFactory(username="Boss", is_staff=True, is_superuser=True)
    # Two types make the lab quick.
    Troop.objects.all().delete()
    UnitType.objects.exclude(key__in=["axe", "archer"]).delete()
    page = open_page(viewport=PHONE)
    sign_in(page, "Boss")
    page.goto(f"/admin/armies/unittype/{UnitType.objects.get(key='axe').pk}/change/")
    notice, held = page.locator("#lab-outdated"), []
    page.route("**/lab/", lambda route: held.append(route))

    page.fill("[name=hp]", "4")
    with page.expect_request("**/lab/"):
        page.get_by_role("button", name="Preview in the balance lab").click()
    page.fill("[name=hp]", "5")
    held[0].continue_()

    expect(notice).to_be_visible(timeout=30_000)
    page.fill("[name=hp]", "4")
    expect(notice).to_be_hidden()
    page.check("[name=ranged]")
    expect(notice).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    picture = page.locator("[name=picture]")
    picture.set_input_files({"name": "a.png", "mimeType": "", "buffer": bytes(MAX_BYTES + 1)})
    assert picture.evaluate("input => [input.value, input.validationMessage]") == [
        "",
        "A picture can take at most 2 MB.",
    ]
