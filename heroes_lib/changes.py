from copy import deepcopy
from typing import Any, Self

from django.db import models


class SavesChanges(models.Model):
    """A model whose `save()` writes the fields that were changed on this instance.

    Django writes them all, so saving a new password would put back the gold read a moment before.
    """

    _as_stored: dict[str, Any]

    class Meta:
        abstract = True

    def save(self, **kwargs: Any) -> None:
        if kwargs.get("update_fields") is None and self.pk and hasattr(self, "_as_stored"):
            stored = self._as_stored.items()
            kwargs["update_fields"] = [
                name for name, value in self._values() if (name, value) not in stored
            ]
        super().save(**kwargs)
        self._remember(kwargs.get("update_fields"))

    @classmethod
    def from_db(cls, *args: Any, **kwargs: Any) -> Self:
        instance = super().from_db(*args, **kwargs)
        instance._remember()
        return instance

    def refresh_from_db(
        self, using: Any = None, fields: Any = None, from_queryset: Any = None
    ) -> None:
        super().refresh_from_db(using, fields, from_queryset)
        self._remember(fields)

    def _values(self) -> list[tuple[str, Any]]:
        """Deferred fields are left out."""
        names = (field.attname for field in self._meta.concrete_fields)
        return [(name, vars(self)[name]) for name in names if name in vars(self)]

    def _remember(self, fields: Any = None) -> None:
        stored = {name: value for name, value in self._values() if fields is None or name in fields}
        self._as_stored = getattr(self, "_as_stored", {}) | deepcopy(stored)
