"""The staff's site: reports, sanctions, people and tables.
What it stores lives in `accounts.moderation`."""
