"""The odds of every choice on the March, and the bots that play by them. NumPy, and no Django."""
