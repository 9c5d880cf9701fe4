"""Things to wear at the tables, bought with credits.
It writes what a player wears to their profile."""
