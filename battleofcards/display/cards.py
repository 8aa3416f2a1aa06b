"""What the cards are called, and a sentence on each rule set."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from rules.cards import Card, Role, Suit
from rules.cards.difficulty import Difficulty

RULE_SET_SUMMARIES = {
    "battle": _("Take three of four. A worn weapon breaks."),
    "scoundrel": _("By Zach Gage and Kurt Bieg. Fight bare-handed to spare your weapon."),
    "donsol": _("By Hundred Rabbits. Take all four, and flee in mid-turn."),
}

DIFFICULTY_NAMES = {
    Difficulty.EASY.value: pgettext_lazy("difficulty", "Easy"),
    Difficulty.NORMAL.value: pgettext_lazy("difficulty", "Normal"),
    Difficulty.HARD.value: pgettext_lazy("difficulty", "Hard"),
}

CARD_NAMES = {
    "2C": pgettext_lazy("card", "Rat"),
    "3C": pgettext_lazy("card", "Bat"),
    "4C": pgettext_lazy("card", "Toad"),
    "5C": pgettext_lazy("card", "Spider"),
    "6C": pgettext_lazy("card", "Cobra"),
    "7C": pgettext_lazy("card", "Boar"),
    "8C": pgettext_lazy("card", "Wolf"),
    "9C": pgettext_lazy("card", "Bear"),
    "10C": pgettext_lazy("card", "Minotaur"),
    "JC": pgettext_lazy("card", "Ogre"),
    "QC": pgettext_lazy("card", "Gorgon"),
    "KC": pgettext_lazy("card", "Forest king"),
    "AC": pgettext_lazy("card", "Dragon"),
    "2S": pgettext_lazy("card", "Wisp"),
    "3S": pgettext_lazy("card", "Grave moth"),
    "4S": pgettext_lazy("card", "Imp"),
    "5S": pgettext_lazy("card", "Ghost"),
    "6S": pgettext_lazy("card", "Skeleton"),
    "7S": pgettext_lazy("card", "Ghoul"),
    "8S": pgettext_lazy("card", "Mummy"),
    "9S": pgettext_lazy("card", "Wraith"),
    "10S": pgettext_lazy("card", "Vampire"),
    "JS": pgettext_lazy("card", "Black knight"),
    "QS": pgettext_lazy("card", "Witch queen"),
    "KS": pgettext_lazy("card", "Lich king"),
    "AS": pgettext_lazy("card", "Reaper"),
    "2D": pgettext_lazy("card", "Knife"),
    "3D": pgettext_lazy("card", "Dagger"),
    "4D": pgettext_lazy("card", "Cudgel"),
    "5D": pgettext_lazy("card", "Hatchet"),
    "6D": pgettext_lazy("card", "Mace"),
    "7D": pgettext_lazy("card", "Spear"),
    "8D": pgettext_lazy("card", "Sword"),
    "9D": pgettext_lazy("card", "War hammer"),
    "10D": pgettext_lazy("card", "Great axe"),
    "JD": pgettext_lazy("card", "Crossbow"),
    "QD": pgettext_lazy("card", "Trident"),
    "KD": pgettext_lazy("card", "Greatsword"),
    "AD": pgettext_lazy("card", "Sunblade"),
    "2H": pgettext_lazy("card", "Dewdrop"),
    "3H": pgettext_lazy("card", "Berries"),
    "4H": pgettext_lazy("card", "Apple"),
    "5H": pgettext_lazy("card", "Herb"),
    "6H": pgettext_lazy("card", "Vial"),
    "7H": pgettext_lazy("card", "Potion"),
    "8H": pgettext_lazy("card", "Flask"),
    "9H": pgettext_lazy("card", "Chalice"),
    "10H": pgettext_lazy("card", "Elixir"),
    "JH": pgettext_lazy("card", "Healer"),
    "QH": pgettext_lazy("card", "Priestess"),
    "KH": pgettext_lazy("card", "Good king"),
    "AH": pgettext_lazy("card", "Phoenix"),
    "X1": pgettext_lazy("card", "Laughing fiend"),
    "X2": pgettext_lazy("card", "Weeping fiend"),
}

ROLE_NAMES = {Role.MONSTER: _("monster"), Role.WEAPON: _("weapon"), Role.HEALTH: _("health")}
ROLE_HEADINGS = {Role.MONSTER: _("Monsters"), Role.WEAPON: _("Weapons"), Role.HEALTH: _("Health")}

_SUIT_SIGNS = {Suit.CLUBS: "♣", Suit.SPADES: "♠", Suit.DIAMONDS: "♦", Suit.HEARTS: "♥"}


def short_name(card: Card) -> str:
    """As players write it: 9♣."""
    sign = _SUIT_SIGNS.get(card.suit)
    return f"{card.rank}{sign}" if sign else str(CARD_NAMES[str(card)])
