"""What a question says, how it is answered and what an answer scores. Free of Django.

A student gets `shown(content, seed)` and sends a `Reply`, which names choices by where they were
shown. `read` turns it into the `Answer` that is stored and scored, which needs no seed.
"""

from classroom.bank.content.answers import Answer, Reply, any_reply, as_reply, in_words, read
from classroom.bank.content.checking import checked
from classroom.bank.content.keys import close_answers, key_in_words, rekeyed, settled
from classroom.bank.content.scoring import judged, score
from classroom.bank.content.showing import Key, Shown, revealed, shown
from classroom.bank.content.values import Choice, Content, Figure, Kind, Pair, Scale

__all__ = [
    "Answer",
    "Choice",
    "Content",
    "Figure",
    "Key",
    "Kind",
    "Pair",
    "Reply",
    "Scale",
    "Shown",
    "any_reply",
    "as_reply",
    "checked",
    "close_answers",
    "in_words",
    "judged",
    "key_in_words",
    "read",
    "rekeyed",
    "revealed",
    "score",
    "settled",
    "shown",
]
