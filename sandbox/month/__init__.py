"""A month of scripted play on the rules alone, to show what the game rewards."""
