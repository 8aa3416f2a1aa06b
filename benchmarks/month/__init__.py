"""A seeded month of the army game, played by scripted commanders through the real services.

Run `python -m benchmarks.month`. docs/economy.md has the method.
"""
