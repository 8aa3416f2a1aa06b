"""What any Django site might need. Nothing here knows a game."""
