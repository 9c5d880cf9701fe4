"""Recreo with no terminal: `laptop` keeps a server running, and one page tells it what to do.
The page lets phones in, backs up and restores."""
