from collections.abc import Iterable
from datetime import datetime

from armies.models import EarnedFeat
from rules.feats import Feat


def award(commander_id: int, feats: Iterable[Feat], when: datetime, source: str = "") -> None:
    """A feat that the commander has already keeps its first date."""
    earned = [
        EarnedFeat(commander_id=commander_id, feat=feat, earned_at=when, source=source)
        for feat in sorted(feats)
    ]
    EarnedFeat.objects.bulk_create(earned, ignore_conflicts=True)
