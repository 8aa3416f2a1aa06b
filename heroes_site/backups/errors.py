class BackupError(Exception):
    """The message names the cause."""
