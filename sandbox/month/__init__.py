"""A seeded month of the army game, played by scripted commanders through the real services."""
