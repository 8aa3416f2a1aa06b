from typing import Any

from django.contrib.auth.backends import ModelBackend

MODERATORS_PERMISSIONS = frozenset(
    {
        "armies.moderate",
        "armies.view_commander",
        "battleofcards.view_cardgame",
        "battles.view_battle",
        "circles.view_circle",
        "circles.view_member",
        "fronts.view_entry",
        "march.view_run",
    }
)


class CommanderBackend(ModelBackend):
    """Stored sessions name this class by its path, so moving it takes a migration."""

    def user_can_authenticate(self, user: Any) -> bool:
        """A banned player's password is still checked, so that the form can tell them the truth."""
        return not user.is_computer

    def get_user(self, user_id: Any) -> Any:
        user = super().get_user(user_id)
        return user if user and user.is_active else None

    def get_user_permissions(self, user_obj: Any, obj: Any = None) -> set[str]:
        permissions = super().get_user_permissions(user_obj, obj)
        if user_obj.is_active and user_obj.is_moderator and obj is None:
            return permissions | MODERATORS_PERMISSIONS
        return permissions
