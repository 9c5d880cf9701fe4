"""A rating for each game of skill, a course's standings, and a player's page."""
