from battles.admin import balance_lab, reports

__all__ = ["balance_lab", "reports"]
