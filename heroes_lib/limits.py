"""Limits stated once, for both forms and the database."""

from typing import Any, TypeVar

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models.functions import Length
from django.db.models.lookups import Range

from heroes_lib.numbers import WholeNumberField

M = TypeVar("M", bound=type[models.Model])


class BoundedField(models.IntegerField[int, int]):
    """A whole number within bounds, which forms accept as people type it."""

    def __init__(self, *args: Any, least: int = 0, most: int, **kwargs: Any) -> None:
        self.least, self.most = least, most
        self.default_validators = [MinValueValidator(least), MaxValueValidator(most)]
        super().__init__(*args, **kwargs)

    def deconstruct(self) -> Any:
        name, path, args, kwargs = super().deconstruct()
        return name, path, args, {**kwargs, "least": self.least, "most": self.most}

    def formfield(self, *args: Any, **kwargs: Any) -> Any:
        # The admin asks for <input type="number">, in which a browser refuses "1 000".
        kwargs.pop("widget", None)
        bounds = {"min_value": self.least, "max_value": self.most}
        return super().formfield(*args, **{"form_class": WholeNumberField, **bounds, **kwargs})


def enforce_bounds(model: M) -> M:
    """Gives each `BoundedField` a named constraint, which a migration alters with its bounds."""
    meta = model._meta
    meta.constraints = meta.original_attrs["constraints"] = [
        *meta.constraints,
        *(
            models.CheckConstraint(
                name=f"{meta.db_table}_{field.name}_bounds",
                condition=models.Q((f"{field.name}__range", (field.least, field.most))),
            )
            for field in meta.fields
            if isinstance(field, BoundedField)
        ),
    ]
    return model


def length_between(field: str, least: int, most: int) -> models.CheckConstraint:
    """SQLite doesn't enforce `max_length`."""
    return models.CheckConstraint(
        name=f"%(app_label)s_%(class)s_{field}_length",
        condition=Range(Length(field), (least, most)),
    )
