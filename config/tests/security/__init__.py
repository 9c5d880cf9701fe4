"""Checks that go over the whole site, so that a new route or game is covered without asking."""
