"""Small tools that all three apps use. They stand here because the other two import this one."""
