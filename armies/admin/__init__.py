from armies.admin import armies, commanders, game_settings, unit_types

__all__ = ["armies", "commanders", "game_settings", "unit_types"]
