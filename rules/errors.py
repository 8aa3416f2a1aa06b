class RuleError(Exception):
    """Something the rules refuse. Subclasses carry the facts; callers choose the words."""
