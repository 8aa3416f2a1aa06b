from typing import Any, Self

from django.db import models


class SavesChanges(models.Model):
    """A model whose `save()` writes the fields that were assigned a new value on this instance.

    Django writes them all, so saving a new password would put back the gold read a moment before.
    It is for models without JSON fields, whose values can change without being assigned.
    """

    _as_stored: dict[str, Any]

    class Meta:
        abstract = True

    def save(self, **kwargs: Any) -> None:
        if kwargs.get("update_fields") is None and self.pk and hasattr(self, "_as_stored"):
            kwargs["update_fields"] = {name for name, _ in self._values() - self._as_stored.items()}
        super().save(**kwargs)
        self._remember(kwargs.get("update_fields"))

    @classmethod
    def from_db(cls, db: Any, field_names: Any, values: Any, **kwargs: Any) -> Self:
        instance = super().from_db(db, field_names, values, **kwargs)
        instance._as_stored = dict(zip(field_names, values, strict=True))
        return instance

    def refresh_from_db(
        self, using: Any = None, fields: Any = None, from_queryset: Any = None
    ) -> None:
        super().refresh_from_db(using, fields, from_queryset)
        self._remember(fields)

    def _values(self) -> set[tuple[str, Any]]:
        """Deferred fields are left out."""
        names = (field.attname for field in self._meta.concrete_fields)
        return {(name, vars(self)[name]) for name in names if name in vars(self)}

    def _remember(self, fields: Any) -> None:
        saved = {name: value for name, value in self._values() if fields is None or name in fields}
        self._as_stored = getattr(self, "_as_stored", {}) | saved
