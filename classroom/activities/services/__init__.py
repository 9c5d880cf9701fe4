"""Each is one transaction. A kind with a live table locks that first, as a move does."""

from classroom.activities.services.closing import Result, amend, close, reopen
from classroom.activities.services.holding import hold, stated
from classroom.activities.services.planning import (
    Heading,
    change,
    create,
    delete,
    draft,
    open_draft,
)
from classroom.activities.services.visiting import let_in, send_back

__all__ = [
    "Heading",
    "Result",
    "amend",
    "change",
    "close",
    "create",
    "delete",
    "draft",
    "hold",
    "let_in",
    "open_draft",
    "reopen",
    "send_back",
    "stated",
]
