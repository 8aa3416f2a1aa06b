from armies.admin import armies, campaign, game_settings, ledger, unit_types

__all__ = ["armies", "campaign", "game_settings", "ledger", "unit_types"]
