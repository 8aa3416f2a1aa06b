"""A result to share. It tells how a run went, and names no card."""

from typing import NamedTuple

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from march.models import Run
from rules.march import TURNS_PER_ACT
from rules.march.history import cost_of_steps

_SIGNS = {"strong": "⬜", "weak": "🟥", "fallen": "❌", "unreached": "⬛"}


class Shared(NamedTuple):
    #: A style for each turn.
    squares: list[str]
    text: str


def share(run: Run, site: str = "") -> Shared:
    """`site` is the address that the link starts with."""
    turns = run.history.turns[: run.history.march.turns]
    squares = ["weak" if cost_of_steps(steps) else "strong" for steps in turns]
    in_all = TURNS_PER_ACT * len(run.setup.road.acts)
    squares = [*squares, "fallen", *["unreached"] * in_all][:in_all]
    signs = [_SIGNS[square] for square in squares]
    rows = ["".join(signs[first:][:TURNS_PER_ACT]) for first in range(0, in_all, TURNS_PER_ACT)]
    title = [str(run), *([date_format(run.day, "j E Y")] if run.day else [])]
    result = [
        (_("Won, score %(score)s") if run.won else _("Fell, score %(score)s"))
        % {"score": run.score}
    ]
    if not run.is_ranked:
        result.append(_("unranked"))
    link = site.rstrip("/") + run.get_absolute_url()
    return Shared(squares, "\n".join([" · ".join(title), " · ".join(result), *rows, link]))
