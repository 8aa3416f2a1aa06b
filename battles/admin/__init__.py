from battles.admin import balance_lab, reports, wars

__all__ = ["balance_lab", "reports", "wars"]
