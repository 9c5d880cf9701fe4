"""Locks go in one order: a table, and then the activity. So what starts from the tournament and
must touch a table does that afterwards, in a transaction of its own."""

from tournaments.services.entering import enter, withdraw
from tournaments.services.planning import Plan, open_tournament
from tournaments.services.rounds import end, start

__all__ = ["Plan", "end", "enter", "open_tournament", "start", "withdraw"]
