from typing import Any, ClassVar

from django.contrib.auth.models import AbstractUser, UserManager
from django.core.exceptions import ValidationError
from django.db import models, transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from armies.models.ladder import in_every_language, ladder_words
from heroes_lib.changes import SavesChanges
from heroes_lib.limits import length_between
from heroes_lib.text import fold, validate_visible
from rules.war.income import Income, Purse

MAX_NAME_LENGTH = 30


class CommanderManager(UserManager["Commander"]):
    def named(self, name: str) -> models.QuerySet["Commander"]:
        return self.filter(username_key=fold(name))

    def computers(self) -> models.QuerySet["Commander"]:
        return self.filter(ladder_rank__isnull=False)

    def get_by_natural_key(self, username: str | None) -> "Commander":
        return self.named(username or "").get()

    def lock(self, *ids: int) -> dict[int, "Commander"]:
        """A commander's row guards their gold and all their armies.

        Locking in id order keeps mutual attacks from deadlocking.
        """
        locked = self.select_for_update(no_key=True).filter(pk__in=ids).order_by("pk")
        return {commander.pk: commander for commander in locked}

    def lock_one(self, commander: "Commander") -> "Commander":
        """The commander as they are now, locked until the transaction ends."""
        return self.select_for_update(no_key=True).get(pk=commander.pk)


class Commander(SavesChanges, AbstractUser):
    first_name = last_name = None  # type: ignore[assignment]
    username = models.CharField(
        _("name"),
        max_length=MAX_NAME_LENGTH,
        unique=True,
        validators=[validate_visible],
        error_messages={"unique": _("This name is taken.")},
    )
    #: Folding can lengthen a name: "ß" becomes "ss".
    username_key = models.TextField(unique=True, editable=False)

    ladder_rank = models.PositiveSmallIntegerField(
        _("place on the ladder"),
        null=True,
        blank=True,
        help_text=_("Only computer commanders have one. 1 is the easiest."),
    )
    lesson = models.CharField(
        _("lesson"), max_length=200, blank=True, help_text=_("Shown on the ladder.")
    )

    gold = models.PositiveBigIntegerField(_("gold"), default=0, editable=False)
    income_counted_at = models.DateTimeField(default=timezone.now, editable=False)
    rating = models.IntegerField(_("rating"), default=0, editable=False)
    victories = models.PositiveIntegerField(_("victories"), default=0, editable=False)
    defeats = models.PositiveIntegerField(_("defeats"), default=0, editable=False)
    shielded_until = models.DateTimeField(_("shielded until"), null=True, editable=False)
    #: Cleared by their first attack on a player, which ends a newcomer's shield.
    newcomer_since = models.DateTimeField(null=True, default=timezone.now, editable=False)
    #: Kept here because every page shows it.
    unread_reports = models.PositiveIntegerField(default=0, editable=False)

    objects: ClassVar[CommanderManager] = CommanderManager()
    REQUIRED_FIELDS = []

    class Meta:
        verbose_name = _("commander")
        verbose_name_plural = _("commanders")
        constraints = [
            length_between("username", 1, MAX_NAME_LENGTH),
            # Partial, or SQLite would take it for the way to find players, and sort them all.
            models.UniqueConstraint(
                name="armies_commander_ladder",
                fields=["ladder_rank"],
                condition=models.Q(ladder_rank__isnull=False),
                violation_error_message=_("That place on the ladder is taken."),
            ),
        ]
        indexes = [
            models.Index(
                name="armies_commander_ranking",
                fields=["-rating", "id"],
                condition=models.Q(ladder_rank=None, is_active=True),
            )
        ]

    def __str__(self) -> str:
        return self.name

    def save(self, **kwargs: Any) -> None:
        self.username_key = fold(self.username)
        if "username" in (kwargs.get("update_fields") or ()):
            kwargs["update_fields"] = {*kwargs["update_fields"], "username_key"}
        # A new commander's armies and gold, added by a signal, are saved with them or not at all.
        with transaction.atomic(savepoint=self._state.adding):
            super().save(**kwargs)

    def clean(self) -> None:
        super().clean()
        others = Commander.objects.exclude(pk=self.pk)
        computers = others.filter(ladder_rank__isnull=False).values_list("username", flat=True)
        shown = {fold(version) for name in computers for version in in_every_language(name)}
        key = fold(self.username)
        if key in shown or others.filter(username_key=key).exists():
            raise ValidationError({"username": _("This name is taken.")})
        if self.is_computer and self.has_usable_password():
            message = _("A computer commander can't sign in. Disable its password first.")
            raise ValidationError({"ladder_rank": message})

    @classmethod
    def normalize_username(cls, username: Any) -> Any:
        """Names stay as typed, within their length limit; `username_key` is the normal form."""
        return username

    def purse(self, income: Income) -> Purse:
        """Their gold with the income due, which enters the ledger at the next change."""
        return income.purse(self.gold, self.income_counted_at, timezone.now())

    @property
    def is_computer(self) -> bool:
        return self.ladder_rank is not None

    @property
    def name(self) -> str:
        return self.in_viewers_language(self.username)

    @property
    def shown_lesson(self) -> str:
        return self.in_viewers_language(self.lesson)

    def in_viewers_language(self, text: str) -> str:
        """The ladder's own names are translated. A player's words never are."""
        return ladder_words(text) if self.is_computer else text

    def get_full_name(self) -> str:
        return self.name

    def get_short_name(self) -> str:
        return self.name
