"""What the engine does for a game's tables, besides playing its rules."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Policies:
    # The engine keeps the seats: it takes `join` and `leave`, lets only the seated move, and draws
    # the table's page. Otherwise the game keeps its own list of people, and has its own pages.
    keeps_seats: bool = True
    in_lobby: bool = True
    has_chat: bool = True
    # Whoever is barred from playing can neither open, see nor move at the table.
    heeds_sanctions: bool = True
    # When nobody has moved for a while, or everybody has left.
    closes_by_itself: bool = True
    # The rules decide for themselves what may follow their end, such as an undo.
    moves_after_end: bool = False
    # It has database threads and a line of requests of its own, and other work stands back for it.
    comes_first: bool = False
    # Broadcasts that nobody waits for are spaced out, and an unchanged view is not sent.
    spares_screens: bool = False


TABLE = Policies()
HALL = Policies(
    keeps_seats=False,
    in_lobby=False,
    has_chat=False,
    heeds_sanctions=False,
    closes_by_itself=False,
    moves_after_end=True,
    comes_first=True,
    spares_screens=True,
)
