"""Short ways to do what players do."""

import re
from html import unescape
from random import Random
from unittest.mock import patch

from django.urls import reverse
from django.utils.html import strip_tags

from armies.models import UnitType
from battleofcards.models import CardGame
from battleofcards.services.deals import Deal
from battles.queries.matchups import Matchup
from battles.services import attacks
from rules.war import BattleRules


def text_of(response):
    """What a page says, without its markup."""
    spaced = re.sub("</(dt|dd|th|td|option)>", " ", response.content.decode())
    return " ".join(unescape(strip_tags(spaced)).split())


def hidden(response, name):
    return unescape(re.search(f'name="{name}" value="([^"]*)"', response.content.decode())[1])


def orders_for(army, target, rules="basic", sent=None):
    """As an attack page that is opened now would give them. Everyone goes, unless `sent` says."""
    army, target = (type(each).objects.get(pk=each.pk) for each in (army, target))
    stamp = Matchup.load(army.commander, army, target).stamp
    sent = army.counts() if sent is None else sent
    return attacks.Orders(army.pk, target.pk, BattleRules(rules), sent, stamp)


def attack(army, target, rules="basic", seed=0, sent=None):
    return attacks.attack(army.commander, orders_for(army, target, rules, sent), Random(seed))


def purchase(**fields):
    """A commander's first recruiting form, at today's prices."""
    prices = " ".join(str(each.price) for each in UnitType.objects.all())
    return {"stamp": 0, "prices": prices, **fields}


def everyone(army):
    """The grid's fields, with the whole army in them."""
    return {f"count_{key}": count for key, count in army.counts().items()}


def dealing(deck, rules="battle"):
    """While this is active, every random deal is this one."""
    deal = Deal(rules, CardGame.Origin.RANDOM, deck)
    return patch("battleofcards.services.deals.random_deal", return_value=deal)


def deal(client, deck, rules="battle"):
    game = client.session.game
    with dealing(deck, rules):
        client.post("/cards/new/", {"rules": rules, "abandon": game.token if game else ""})
    return CardGame.objects.get(token=client.session.game.token)


def press(client, action="table", **button):
    """Sends the table's form as drawn for the current step, and returns the page that follows."""
    game = client.session.game
    form = {"game": game.token, "step": game.step, **button}
    return client.post(reverse(f"cards:{action}"), form, follow=True)


def play(client, moves):
    for move in moves.split():
        response = press(client, move=move)
    return response
