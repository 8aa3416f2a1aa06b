"""Competitions among friends: what a place is worth, and which round comes when."""
