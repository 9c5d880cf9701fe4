"""The clue words on a term's card."""

from msgspec.structs import replace

from quiz.marks.formula import MOST_WORDS
from quiz.rules import turns
from quiz.rules.state import Clue, Phase, Play, State, Turn
from tables.chance import Chance
from tables.rules import Refused, gettext_noop

# Refused words stay on the card, so that the teacher can allow them.
MOST_REFUSED = 6


def _with(turn: Turn, clues: list[Clue]) -> Turn:
    if sum(clue.stands for clue in clues) > MOST_WORDS:
        raise Refused("card_full", gettext_noop("The card is full. Take a word off first."))
    forgotten = [clue for clue in clues if not clue.stands][:-MOST_REFUSED]
    return replace(turn, clues=tuple(clue for clue in clues if clue not in forgotten))


def _unheard(turn: Turn, word: str) -> Clue:
    for clue in turn.clues:
        if clue.word == word and word not in turn.heard:
            return clue
    raise Refused("no_such_word", gettext_noop("That word is not on the card, or has been read."))


def write(turn: Turn, clue: Clue) -> Turn:
    same = [each for each in turn.clues if each.word.casefold() == clue.word.casefold()]
    if any(each.stands for each in same):
        raise Refused("repeated", gettext_noop("That word is on the card already."))
    if any(each.ruling is False for each in same):
        clue = replace(clue, ruling=False)
    return _with(turn, [*(each for each in turn.clues if each not in same), clue])


def remove(turn: Turn, word: str) -> Turn:
    gone = _unheard(turn, word)
    return _with(turn, [clue for clue in turn.clues if clue is not gone])


def rule(turn: Turn, word: str, allowed: bool) -> Turn:
    ruled = _unheard(turn, word)
    return _with(turn, [replace(c, ruling=allowed) if c is ruled else c for c in turn.clues])


def revise(turn: Turn, clues: tuple[Clue, ...]) -> Turn:
    return _with(turn, list(clues))


def flagged(turn: Turn) -> list[Clue]:
    """The suspect words that stand only because the teacher has not ruled on them."""
    return [clue for clue in turn.clues if clue.verdict == "suspect" and clue.ruling is None]


def refuse_flagged(turn: Turn) -> Turn:
    for clue in flagged(turn):
        if clue.word not in turn.heard:
            turn = rule(turn, clue.word, allowed=False)
    return turn


def next_reading(state: State, turn: Turn, chance: Chance) -> Play:
    """On to the next two words. When there are none, nobody has guessed."""
    turn = replace(turn, answer=None, only_group=None)
    if not turn.unread:
        return turns.finish(state, turn, chance)
    return replace(state.play, phase=Phase.READING, turn=turn, call=None, until=None)


def read(turn: Turn, words: tuple[str, ...]) -> Turn:
    due = min(2, len(turn.unread))
    if not due or not len(words) == len(set(words) & set(turn.unread)) == due:
        raise Refused("two_words", gettext_noop("Choose two words that have not been read."))
    return replace(turn, heard=(*turn.heard, *words))
