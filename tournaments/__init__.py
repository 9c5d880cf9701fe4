"""Swiss tournaments, as a kind of activity, and `ratings`. They know no game: they take its
finishing order from the engine."""
