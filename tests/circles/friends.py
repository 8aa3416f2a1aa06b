"""Playing in a circle through its pages."""

from django.test import Client

from circles.models import Circle, Member, Round
from circles.models.circle import MAX_NAME_LENGTH
from rules.war.fronts import even_split
from tests.actions import play
from tests.fronts.warring import fields_of

#: The order in which its cards are taken decides the score.
DECK = "5D 7C 6S"
BEST, SECOND, THIRD = "5D 7C 6S", "7C 5D 6S", "7C 6S 5D"


class Friend(Client):
    """A browser with a seat in `circle`."""

    @classmethod
    def opening(cls, nickname, commander=None, **fields):
        friend = cls._as(commander)
        address = friend.post("/circles/new/", {"name": "Owls", "nickname": nickname, **fields}).url
        friend.circle = Circle.objects.get(link=address.split("/")[-2])
        friend.nickname = nickname
        return friend

    @classmethod
    def joining(cls, circle, nickname, commander=None):
        friend = cls._as(commander)
        friend.circle, friend.nickname = circle, nickname
        friend.welcome = friend.press("join", nickname=nickname)
        return friend

    @classmethod
    def _as(cls, commander):
        friend = cls()
        if commander:
            friend.force_login(commander)
        return friend

    @property
    def seat(self):
        return Member.objects.get(circle=self.circle, name=self.nickname)

    @property
    def round(self):
        return Round.objects.filter(circle=self.circle).first()

    def look(self, page=""):
        return self.get(f"{self.circle.get_absolute_url()}{page}", follow=True)

    def press(self, action, **fields):
        return self.post(f"{self.circle.get_absolute_url()}{action}/", fields, follow=True)

    def in_round(self, action, round=None, **fields):
        return self.post(
            f"{(round or self.round).get_absolute_url()}{action}/", fields, follow=True
        )

    def pick(self, pick="cards:battle"):
        self.press("pick", pick=pick, after=self.round.number if self.round else 0)
        return self.round

    def deal(self):
        Round.objects.filter(pk=self.round.pk).update(setup={"deck": DECK})
        return self.in_round("play")

    def play(self, moves=BEST):
        self.deal()
        return play(self, moves)

    def seal(self, planner=even_split, round=None):
        round = round or self.round
        return self.in_round("plan/seal", round, **fields_of(planner(round.army.warriors)))

    def march(self):
        """Sets out, and gives up at once."""
        address = self.in_round("play").redirect_chain[-1][0]
        return self.post(f"{address}give-up/", follow=True)

    def take_turn(self):
        return {"cards": self.play, "march": self.march, "fronts": self.seal}[self.round.game]()


def points_in(round):
    return dict(round.attempts.values_list("member__name", "points"))


def played_round(commander, name, guest):
    """One that the commander played with a guest. An evening has begun since."""
    organiser = Friend.opening(commander.username, commander, name=name[:MAX_NAME_LENGTH])
    friend = Friend.joining(organiser.circle, guest)
    organiser.pick("fronts:")
    organiser.press("evening")
    round = organiser.round
    organiser.seal(), friend.seal(), organiser.get(round.get_absolute_url())
    return round
