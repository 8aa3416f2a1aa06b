"""The bank test: players race for warriors and gold, and then the books must balance."""
