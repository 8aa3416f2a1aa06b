import secrets

TOKEN_LENGTH = 22


def new_token() -> str:
    """128 random bits, for a link that can't be guessed."""
    return secrets.token_urlsafe(16)
