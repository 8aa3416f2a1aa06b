from armies.admin import armies, game_settings, ladder, ledger, unit_types

__all__ = ["armies", "game_settings", "ladder", "ledger", "unit_types"]
