"""A short game on a fixed deck. It lives in its address, so it disturbs no game in progress."""

from django.utils.translation import gettext_lazy as _

DECK = "7D 9C 5S 6C 4H 3H 2S AS KC QS AD"
#: Each move, with what the player is told before making it.
STEPS = (
    ("7D", _("Each turn you take three of the four cards. Start with the weapon.")),
    ("9C", _("A weapon takes its value off a monster's. Strike the 9: only 2 gets through.")),
    ("5S", _("Now the weapon has a limit: it handles only monsters below its last. Strike the 5.")),
    (
        "6C",
        _("The fourth card stayed. The 6 is above your limit of 4: take it and see what breaks."),
    ),
    ("4H", _("The 6 before the 5 would have cost nothing. Now heal.")),
    ("3H", _("A health card straight after another is wasted. Try it, just this once.")),
    ("skip", _("This table would kill you. Skip it: these cards go under the deck.")),
    ("AD", _("You can't skip twice in a row, but here is a fine weapon, with no limit yet.")),
    ("AS", _("Always strike the greatest monster first, to keep the limit high.")),
    ("KC", _("Then the next greatest.")),
    ("QS", _("Two cards are left. The greater first again.")),
    ("2S", _("Take the last card and live, and you have won.")),
)
FAREWELL = _("The health you kept is your score. That is the whole game.")
