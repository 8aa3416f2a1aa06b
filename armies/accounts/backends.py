from django.contrib.auth.backends import ModelBackend


class CommanderBackend(ModelBackend):
    """Stored sessions name this class by its path, so moving it would sign everyone out."""
