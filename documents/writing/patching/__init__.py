"""Writes into a user's own spreadsheet by editing its bytes, so that all else stays as it was."""
