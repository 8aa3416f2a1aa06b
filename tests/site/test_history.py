"""Where Back, reload and signing in can lead a browser."""

from tests.actions import text_of
from tests.factories import PASSWORD


def test_no_address_ends_in_a_bare_refusal_or_is_stored_for_back(world, owner):
    for url in world.pages:
        response = owner.get(url, follow=True)

        assert response.status_code in (200, 404), url
        if "Ivan" in response.getvalue().decode(errors="replace"):
            assert "no-store" in response["Cache-Control"], url


def test_a_button_pressed_on_an_ended_session_leads_to_its_page(client, commander):
    sign_in = client.post("/armies/militia/").url

    response = client.post(sign_in, {"username": "Ivan", "password": PASSWORD}, follow=True)

    assert response.redirect_chain[-1][0] == "/armies/"
    assert "Nothing was done yet" in text_of(response)


def test_a_page_past_the_end_of_a_list_is_its_last(world, owner):
    for url in ("/battles/reports/", "/armies/gold/", "/cards/games/", "/battles/rankings/"):
        assert len(owner.get(url, {"page": 99}).context["page"]) > 0, url
