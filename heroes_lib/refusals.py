from django.utils.translation import gettext as _


class RefusedError(Exception):
    """A service's no, in the player's words. Nothing has changed."""

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.field = field


class StaleFormError(RefusedError):
    """A form drawn before something changed: a double click, an old tab or the back button."""

    def __init__(self) -> None:
        super().__init__(
            _(
                "Things have changed since this page was opened, perhaps because it was sent "
                "twice, so nothing more was done. Check the numbers before you send it again."
            )
        )
