from armies.admin import (
    armies,
    commanders,
    game_settings,
    ladder,
    lockouts,
    site_settings,
    unit_types,
)

__all__ = [
    "armies",
    "commanders",
    "game_settings",
    "ladder",
    "lockouts",
    "site_settings",
    "unit_types",
]
