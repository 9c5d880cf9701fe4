"""Moderation where it meets tables and chat: reporting, sanctions, and the admin site itself.
What is stored lives in `accounts.moderation`."""
