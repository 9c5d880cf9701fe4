"""The bot league: every team's program plays the same deals, so that luck cancels."""
