from march.models import Run


def strike_score(run: Run, reason: str) -> None:
    """Takes it off the tables. A day's attempt stays used."""
    Run.objects.filter(pk=run.pk).update(struck_for=reason)


def restore_score(run: Run) -> None:
    Run.objects.filter(pk=run.pk).update(struck_for="")
