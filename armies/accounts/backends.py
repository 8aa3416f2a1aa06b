from django.contrib.auth.backends import ModelBackend

from armies.models import Commander
from heroes_lib.prepared import Param, Prepared

_ACTIVE_COMMANDER = Prepared(lambda: Commander.objects.filter(pk=Param("id"), is_active=True))


class CommanderBackend(ModelBackend):
    def get_user(self, user_id: int) -> Commander | None:
        return next(iter(_ACTIVE_COMMANDER.instances(id=user_id)), None)
