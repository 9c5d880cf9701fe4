"""The question that phones offer while the two who ask write their clues."""

from functools import lru_cache

from django.utils.text import Truncator

from classroom.terms.blanking import blank_out
from documents.answers import Verdict
from quiz.rules import actions as a
from quiz.rules import silent
from quiz.rules.state import Phase, State
from quiz.silent.judging import Judge
from quiz.surroundings import Card, Surroundings
from tables import memo

LONGEST_SHOWN = 240


def term_for(state: State, around: Surroundings) -> Card | None:
    """From the class's earlier quizzes, and then from this one's turns, oldest first."""
    play = state.play
    if play.phase is not Phase.WRITING or not silent.is_on(state):
        return None
    own = [around.cards[term] for term in play.played[:-1] if term in state.silent.shown]
    # One of the turn's topic might be its very term. Leaving out only that would tell as much.
    dealt = around.cards[play.current.term]
    sources = {card.source for card in around.cards if card.topic == dealt.topic}
    played = [card for card in around.played_before if card.source not in sources] + own
    # The last of them was on the projector a moment ago.
    return played[max(0, min(len(play.played) - 1, len(played) - 2))] if played else None


def question_on(card: Card) -> str:
    return _blanked(card.description, card.text, card.expansion)


def answered(state: State, around: Surroundings, typed: str) -> a.Recalled:
    if (card := term_for(state, around)) is None:
        raise silent.not_now()
    judges = memo.of("quiz judges")
    if card.pk not in judges:
        judges[card.pk] = Judge(card.pk)
    return a.Recalled(judges[card.pk].verdict(typed) is Verdict.RIGHT)


@lru_cache(maxsize=64)
def _blanked(description: str, *names: str) -> str:
    return Truncator(blank_out(description[: 2 * LONGEST_SHOWN], *names)).chars(LONGEST_SHOWN)
