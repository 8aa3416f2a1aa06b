from datetime import datetime
from typing import Any, ClassVar

from django.contrib.auth.models import AbstractUser, UserManager
from django.core.exceptions import ValidationError
from django.db import models, transaction
from django.db.models.functions import Now
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from armies.models.languages import in_viewers_language
from heroes_lib.changes import SavesChanges
from heroes_lib.limits import BoundedField, enforce_bounds, length_between
from heroes_lib.lookalikes import look_alike, skeleton
from heroes_lib.text import fold, isolate, validate_visible
from rules.war.income import Income, Purse
from rules.war.stars import THIRD_STAR_PERCENT

MAX_NAME_LENGTH = 30
MAX_LESSON_LENGTH = 200


class CommanderManager(UserManager["Commander"]):
    def named(self, name: str) -> models.QuerySet["Commander"]:
        """Release 1.0.0 told "İlker" from "ilker". Where it let both in, each has kept its key."""
        keys = [fold(name), fold(name, one_i=False)]
        exact_first = models.Case(models.When(username_key=keys[1], then=0), default=1)
        return self.filter(username_key__in=keys).order_by(exact_first)

    def computers(self) -> models.QuerySet["Commander"]:
        return self.filter(ladder_rank__isnull=False)

    def get_by_natural_key(self, username: str | None) -> "Commander":
        """A name that a moderator hid still signs in, or its owner would have to guess the new."""
        name = username or ""
        return self.named(name).first() or self.get(hidden_names__key=fold(name))

    def check_name_is_free(self, name: str, owner_id: int | None = None) -> None:
        others = self.exclude(models.Q(pk=owner_id))
        hidden = HiddenName.objects.filter(
            models.Q(key=fold(name)) | models.Q(skeleton=skeleton(name))
        )
        if owner_id:
            hidden = hidden.exclude(commander=owner_id)
        if others.filter(username_key=fold(name)).exists() or hidden.exists():
            raise ValidationError(_("This name is taken."))
        computers = others.filter(ladder_rank__isnull=False).values_list("username", "username_ru")
        shown = [each for names in computers for each in names if each]
        alike = others.filter(username_skeleton=skeleton(name))
        if alike.exists() or any(look_alike(name, each) for each in shown):
            raise ValidationError(_("This name looks too much like one that is taken."))

    def lock(self, *ids: int) -> dict[int, "Commander"]:
        """A commander's row guards their gold and all their armies.

        Locking in id order keeps mutual attacks from deadlocking.
        """
        locked = self.select_for_update(no_key=True).filter(pk__in=ids).order_by("pk")
        return {commander.pk: commander for commander in locked}

    def lock_one(self, commander: "Commander") -> "Commander":
        """The commander as they are now, locked until the transaction ends."""
        return self.select_for_update(no_key=True).get(pk=commander.pk)


@enforce_bounds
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
    #: Not unique, as names that look alike may have been stored before they were refused.
    username_skeleton = models.TextField(db_index=True, default="", db_default="", editable=False)
    is_moderator = models.BooleanField(
        _("moderator"),
        default=False,
        db_default=False,
        help_text=_("Can ban and rename players and strike scores, and nothing else."),
    )
    banned_for = models.CharField(
        _("banned for"), max_length=200, blank=True, default="", db_default=""
    )
    #: A moderator has changed their name, and no page has told them yet.
    is_renamed_untold = models.BooleanField(default=False, db_default=False, editable=False)

    # Only the campaign's commanders use these.
    ladder_rank = models.PositiveSmallIntegerField(
        _("place in the campaign"), null=True, blank=True
    )
    username_ru = models.CharField(
        max_length=MAX_NAME_LENGTH, blank=True, default="", db_default=""
    )
    lesson = models.CharField(_("lesson"), max_length=MAX_LESSON_LENGTH, blank=True)
    lesson_ru = models.CharField(
        max_length=MAX_LESSON_LENGTH, blank=True, default="", db_default=""
    )
    third_star_percent = BoundedField(
        _("mark for the third star, %"),
        least=1,
        most=99,
        default=THIRD_STAR_PERCENT,
        db_default=THIRD_STAR_PERCENT,
        help_text=_(
            "Of this army's price. With the starting stats, half can win only against walls."
        ),
    )

    gold = models.PositiveBigIntegerField(_("gold"), default=0, editable=False)
    income_counted_at = models.DateTimeField(default=timezone.now, editable=False)
    rating = models.IntegerField(_("rating"), default=0, editable=False)
    victories = models.PositiveIntegerField(_("victories"), default=0, editable=False)
    defeats = models.PositiveIntegerField(_("defeats"), default=0, editable=False)
    shielded_until = models.DateTimeField(_("shielded until"), null=True, editable=False)
    #: To within a day.
    last_seen_at = models.DateTimeField(default=timezone.now, db_default=Now(), editable=False)
    #: When the next of their wounded are due, so that a page can tell without a query.
    wounded_due_at = models.DateTimeField(null=True, editable=False)
    #: Kept by a signal, so that the rankings read nothing but their index.
    has_army = models.BooleanField(default=False, db_default=False, editable=False)
    #: Kept here because every page shows it.
    unread_reports = models.PositiveIntegerField(default=0, editable=False)

    objects: ClassVar[CommanderManager] = CommanderManager()
    REQUIRED_FIELDS = []

    class Meta:
        verbose_name = _("commander")
        verbose_name_plural = _("commanders")
        permissions = [("moderate", "Can ban, rename and strike a score")]
        constraints = [
            length_between("username", 1, MAX_NAME_LENGTH),
            # Partial, or SQLite would take it for the way to find players, and sort them all.
            models.UniqueConstraint(
                name="armies_commander_ladder",
                fields=["ladder_rank"],
                condition=models.Q(ladder_rank__isnull=False),
                violation_error_message=_("That place in the campaign is taken."),
            ),
        ]
        indexes = [
            models.Index(
                name="armies_commander_ranking",
                # The order, then all that decides who has a place: a far page skips rows unread.
                fields=[
                    *("-rating", "id"),
                    *("ladder_rank", "is_active", "is_staff", "last_seen_at", "has_army"),
                ],
                condition=models.Q(ladder_rank=None, is_active=True),
            )
        ]

    def __str__(self) -> str:
        return self.name

    def save(self, **kwargs: Any) -> None:
        if self._is_renamed:
            self.username_key, self.username_skeleton = fold(self.username), skeleton(self.username)
        if "username" in (fields := kwargs.get("update_fields") or ()):
            kwargs["update_fields"] = {*fields, "username_key", "username_skeleton"}
        # A new commander's armies and gold, added by a signal, are saved with them or not at all.
        with transaction.atomic(savepoint=self._state.adding):
            super().save(**kwargs)

    def clean_fields(self, exclude: Any = None) -> None:
        """A stored name stays valid, whatever has been forbidden or taken since."""
        exclude = set(exclude or ()) | (set() if self._is_renamed else {"username"})
        super().clean_fields(exclude)
        if "username" not in exclude:
            try:
                Commander.objects.check_name_is_free(self.username, self.pk)
            except ValidationError as error:
                raise ValidationError({"username": error}) from None

    @property
    def _is_renamed(self) -> bool:
        return self.pk is None or self.username != getattr(self, "_as_stored", {}).get("username")

    @classmethod
    def normalize_username(cls, username: Any) -> Any:
        """Names stay as typed, within their length limit; `username_key` is the normal form."""
        return username

    def may_moderate(self, other: "Commander | None") -> bool:
        """A moderator deals with players, and an admin with the staff too. Nobody with themselves.

        `other` is None for a guest or a deleted account.
        """
        if not self.has_perm("armies.moderate"):
            return False
        if other is None:
            return True
        return (self.is_superuser or not other.is_staff) and other != self and not other.is_computer

    def purse(self, income: Income) -> Purse:
        """Their gold with the income due, which enters the ledger at the next change."""
        return income.purse(self.gold, self.income_counted_at, timezone.now())

    def has_wounded_due(self, now: datetime) -> bool:
        return self.wounded_due_at is not None and self.wounded_due_at <= now

    @property
    def is_computer(self) -> bool:
        return self.ladder_rank is not None

    @property
    def name(self) -> str:
        return in_viewers_language(self.username, self.username_ru)

    @property
    def shown_lesson(self) -> str:
        return in_viewers_language(self.lesson, self.lesson_ru)

    def get_full_name(self) -> str:
        return self.name

    def get_short_name(self) -> str:
        return self.name


class HiddenName(models.Model):
    """A name that a moderator took away. Only its keys are kept, so that nobody takes it again."""

    commander = models.ForeignKey(
        Commander, models.SET_NULL, null=True, related_name="hidden_names"
    )
    key = models.TextField(unique=True)
    skeleton = models.TextField(db_index=True)

    class Meta:
        verbose_name = _("hidden name")
        verbose_name_plural = _("hidden names")

    def __str__(self) -> str:
        return isolate(self.key)


class RungManager(CommanderManager):
    use_in_migrations = False

    def get_queryset(self) -> models.QuerySet[Commander]:
        return super().get_queryset().filter(ladder_rank__isnull=False)

    def place_of(self, rung: Commander) -> int:
        """As players see it: a hidden rung takes no place."""
        return self.filter(is_active=True, ladder_rank__lte=rung.ladder_rank).count()


class Rung(Commander):
    """A commander of the campaign, as the admin edits it."""

    objects: ClassVar[RungManager] = RungManager()

    class Meta:
        proxy = True
        ordering = ["ladder_rank"]
        verbose_name = _("rung of the campaign")
        verbose_name_plural = _("rungs of the campaign")
