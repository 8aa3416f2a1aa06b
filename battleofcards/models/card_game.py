from django.contrib.sessions.models import Session
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Guest, Player
from armies.models import Commander
from battleofcards.models.daily_deal import DailyDeal
from battleofcards.models.live_game import LiveGame, replay
from heroes_lib.moments import end_of
from heroes_lib.tokens import TOKEN_LENGTH, new_token
from rules.cards.history import History

RULE_SET_NAMES = {"battle": _("Battle of Cards"), "scoundrel": "Scoundrel", "donsol": "Donsol"}


class CardGameQuerySet(models.QuerySet["CardGame"]):
    def over(self) -> "CardGameQuerySet":
        return self.exclude(status=CardGame.Status.PLAYING)

    def played_by(self, player: Player) -> "CardGameQuerySet":
        return self.filter(**player.fields("player")) if player else self.none()

    def of(self, game: LiveGame) -> "CardGame | None":
        """The live game's row. A guest's may have been cleared away."""
        return next(iter(self.filter(token=game.token).order_by()), None)

    def playing(self, game: LiveGame) -> "CardGameQuerySet":
        """The live game's row, unless the game has been closed."""
        return self.filter(token=game.token, status=CardGame.Status.PLAYING)

    def parked(self) -> "CardGameQuerySet":
        return self.filter(parked_game__isnull=False).order_by("-started_at")

    def park(self, game: LiveGame) -> None:
        self.playing(game).update(parked_game=game.to_json(), session_key="")

    def waiting(self, besides: LiveGame | None) -> "CardGameQuerySet":
        """Games that could be taken up: put aside, or live in another session. Latest first."""
        holder = Session.objects.filter(
            pk=models.OuterRef("session_key"), expire_date__gt=timezone.now()
        )
        return (
            self.filter(models.Q(parked_game__isnull=False) | models.Exists(holder))
            .exclude(token=besides.token if besides else "")
            .order_by("-started_at")
        )

    def scored(self) -> "CardGameQuerySet":
        """Played from the first card to the end."""
        return self.exclude(score=None).exclude(origin=CardGame.Origin.PRACTICE)

    def unaided(self) -> "CardGameQuerySet":
        """Those whose score can be a record: played with no hint and no earlier look."""
        return (
            self.scored()
            .filter(models.Q(daily=None) | models.Q(first_attempt=True), hinted=False)
            .exclude(origin=CardGame.Origin.SHARED)
        )

    def best_score(self) -> int | None:
        best: int | None = self.unaided().aggregate(best=models.Max("score"))["best"]
        return best

    def with_repeats(self) -> "CardGameQuerySet":
        """Sets `is_repeat` on a game whose player had been dealt its deck before."""
        same_player = models.Q(player=models.OuterRef("player")) | models.Q(
            guest=models.OuterRef("guest")
        )
        earlier = CardGame.objects.filter(
            same_player, deck=models.OuterRef("deck"), pk__lt=models.OuterRef("pk")
        )
        return self.annotate(is_repeat=models.Exists(earlier))


class CardGame(models.Model):
    """A game from the moment it is dealt. Its moves stay in the session until it is over."""

    class Status(models.TextChoices):
        PLAYING = "playing", _("In progress")
        WON = "won", _("Won")
        DEAD = "dead", _("Lost")
        ABANDONED = "abandoned", _("Abandoned")

    class Origin(models.TextChoices):
        RANDOM = "random", _("Random deal")
        WINNABLE = "winnable", _("Winnable deal")
        EASY = "easy", _("Easy deal")
        NORMAL = "normal", _("Normal deal")
        HARD = "hard", _("Hard deal")
        DAILY = "daily", _("Daily deal")
        CHALLENGE = "challenge", _("Challenge")
        ROUND = "round", _("Round with friends")
        SHARED = "shared", _("Known deal")
        PRACTICE = "practice", _("Practice")

    GRADED = (Origin.EASY, Origin.NORMAL, Origin.HARD)
    #: Anyone can look at the daily deal as a guest first, so it is not among these.
    UNSEEN = (Origin.RANDOM, Origin.WINNABLE, *GRADED)

    class Unpaid(models.TextChoices):
        NOT_WON = "not_won", _("Only a win earns gold.")
        GUEST = "guest", _("Guests earn no gold. Signed in, a win pays for your armies.")
        SEEN = "seen", _("No gold: only a fresh deal that nobody else has seen pays.")
        HINTED = "hinted", _("No gold: this game was played with a hint.")
        DAY_LIMIT = "day_limit", _("No gold: today's paid wins are used up, until midnight UTC.")
        SWITCHED_OFF = "off", _("No gold: card wins don't pay on this site.")

    token = models.CharField(max_length=TOKEN_LENGTH, unique=True, default=new_token)
    #: For the link that deals this deck blind. The game's own token would show the cards.
    challenge_token = models.CharField(
        max_length=TOKEN_LENGTH,
        unique=True,
        null=True,
        blank=True,
        default=new_token,
        editable=False,
    )
    player = models.ForeignKey(Commander, models.CASCADE, null=True, related_name="card_games")
    guest = models.ForeignKey(Guest, models.CASCADE, null=True, related_name="+")
    rules = models.CharField(max_length=20, choices=list(RULE_SET_NAMES.items()))
    origin = models.CharField(max_length=10, choices=Origin)
    daily = models.ForeignKey(DailyDeal, models.PROTECT, null=True, db_index=False)
    first_attempt = models.BooleanField(default=False)
    deck = models.TextField()
    moves = models.TextField(blank=True)
    #: How many of the moves were made already when practice began.
    given_moves = models.PositiveSmallIntegerField(default=0)
    hinted = models.BooleanField(default=False)
    #: Where the ending of a round leads back to.
    round_url = models.CharField(max_length=200, blank=True, default="")
    #: Until its round is over, nobody else may learn the deck or the result.
    is_sealed = models.BooleanField(default=False)
    status = models.CharField(max_length=10, choices=Status, default=Status.PLAYING)
    score = models.SmallIntegerField(null=True)
    gold = models.PositiveIntegerField(default=0)
    unpaid = models.CharField(max_length=10, choices=Unpaid, blank=True)
    #: A moderator's reason for taking the score off the leaderboard.
    struck_for = models.CharField(
        _("struck for"), max_length=200, blank=True, default="", db_default=""
    )
    started_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True)
    #: The one session in which an account's game in progress lives.
    session_key = models.CharField(
        max_length=40, blank=True, default="", db_default="", editable=False
    )
    #: The live game, while it is in no session.
    parked_game = models.JSONField(null=True)
    #: The format is described in services/reviews.py.
    review = models.JSONField(null=True)

    objects = CardGameQuerySet.as_manager()

    class Meta:
        ordering = ["-finished_at", "-id"]
        verbose_name = _("card game")
        verbose_name_plural = _("card games")
        constraints = [
            models.UniqueConstraint(
                name="battleofcards_one_first_attempt",
                fields=["player", "daily"],
                condition=models.Q(first_attempt=True),
            )
        ]
        indexes = [
            models.Index(name="battleofcards_daily_scores", fields=["daily", "-score"]),
            models.Index(name="battleofcards_by_time", fields=["finished_at"]),
        ]

    def __str__(self) -> str:
        return f"{self.get_rules_display()}: {self.get_status_display()}"

    def get_absolute_url(self) -> str:
        return reverse("cards:game", args=[self.token])

    @property
    def challenge_url(self) -> str:
        """Empty for a game that is no fair challenge."""
        is_whole = self.score is not None and self.origin != self.Origin.PRACTICE
        if not is_whole or self.is_sealed or not self.challenge_token:
            return ""
        return reverse("cards:challenge", args=[self.challenge_token])

    @property
    def history(self) -> History:
        return replay(self.rules, self.deck, self.moves)

    @property
    def is_secret(self) -> bool:
        """Whether showing this game would give away a deal that others have yet to play."""
        is_todays = self.daily_id is not None and timezone.now() < end_of(self.daily_id)
        return is_todays or self.is_sealed
