from accounts.admin import commanders, lockouts, site_settings

__all__ = ["commanders", "lockouts", "site_settings"]
