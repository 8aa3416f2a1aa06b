"""The admin panel as a whole, and its front page. Each app registers its own models."""
