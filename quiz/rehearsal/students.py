"""What the simulated students do next.

The teacher's screen sends `simulate` when it is offered, so they play only while someone watches.
"""

from itertools import islice
from random import Random

from classroom.hall.rehearsing import ARRIVAL_PACE, ARRIVE_TOGETHER
from quiz import vetting
from quiz.rehearsal import ideas
from quiz.rules import actions as a
from quiz.rules import hands, silent
from quiz.rules.state import Clue, Phase, State, Turn
from quiz.surroundings import TEACHERS_SEAT, Surroundings
from tables.rules import Refused, Seat, gettext_noop

CARD_LENGTH = 6
WORDS_TRIED = 40
# Milliseconds, slow enough for the teacher to follow, or to be first from the phone.
_PACE = {Phase.WRITING: 1_100, Phase.READING: 1_800, Phase.HANDS: 3_500}
_BEFORE_PLAY = (Phase.GATHERING, Phase.CHOSEN)


def pace(state: State, around: Surroundings) -> int | None:
    """How long the simulated students take over their next move, if they have one."""
    phase = state.play.phase
    if not around.rehearsal or state.paused or state.sealed:
        return None
    if phase in _BEFORE_PLAY and _still_to_come(state, around):
        return ARRIVAL_PACE
    if phase is Phase.HANDS and not _may_answer(state, around):
        return None
    return _PACE.get(phase)


def next_moves(state: State, around: Surroundings) -> a.Pretend:
    if not around.rehearsal:
        raise Refused("not_a_rehearsal", gettext_noop("Only a rehearsal has simulated students."))
    play = state.play
    if pace(state, around) is None:
        return a.Pretend(())
    if play.phase in _BEFORE_PLAY:
        coming = _still_to_come(state, around)[:ARRIVE_TOGETHER]
        arrivals = [(seat, a.Arrive(around.people[seat].group or 0)) for seat in coming]
        if play.phase is Phase.CHOSEN:
            return a.Pretend(tuple(arrivals))
        return a.Pretend((*arrivals, (Random(coming[0]).choice(coming), a.Volunteer())))
    turn = play.current
    if play.phase is Phase.WRITING:
        clue = _next_clue(turn, around)
        return a.Pretend(((turn.askers[0], a.WriteClue(clue) if clue else a.FinishCard()),))
    if play.phase is Phase.READING:
        return a.Pretend(((turn.askers[0], a.Read(turn.unread[:2])),))
    assert play.call is not None
    quickest = Random(play.call.key).choice(_may_answer(state, around))
    return a.Pretend((*_guesses(state, around), (quickest, a.RaiseHand(play.call.key))))


def answer_given(turn: Turn, around: Surroundings) -> str:
    """What a simulated student says: more often the right term as more words are heard."""
    if not around.rehearsal or turn.answer is None or turn.answer.seat == TEACHERS_SEAT:
        return ""
    return _thought_of(turn, around, turn.answer.seat)


def _guesses(state: State, around: Surroundings) -> list[tuple[Seat, a.Guess]]:
    here = (s for s in around.people if s != TEACHERS_SEAT and state.group_of(s) is not None)
    return [
        (seat, a.Guess(_thought_of(state.play.current, around, seat)))
        for seat in here
        if silent.standing(state, seat) == "may_guess"
    ]


def _thought_of(turn: Turn, around: Surroundings, seat: Seat) -> str:
    chance = Random(f"{around.quiz}:{turn.term}:{seat}")
    knows = chance.random() < 0.25 + len(turn.heard) / 10
    card = around.cards[turn.term]
    near = [each for each in around.cards if each.topic == card.topic and each is not card]
    return (card if knows else chance.choice(near or around.cards)).text


def _still_to_come(state: State, around: Surroundings) -> list[Seat]:
    return [s for s in around.people if s != TEACHERS_SEAT and state.group_of(s) is None]


def _may_answer(state: State, around: Surroundings) -> list[Seat]:
    return [s for s in around.people if s != TEACHERS_SEAT and hands.bar(state, s) is None]


def _next_clue(turn: Turn, around: Surroundings) -> Clue | None:
    """The next fair word that comes to mind, and one slip to show the checker at work."""
    card = around.cards[turn.term]
    if len(turn.standing) >= CARD_LENGTH:
        return None
    if len(turn.clues) == len(turn.standing) == 2 and (own := ideas.words_of(card.text, 2)):
        slip = vetting.vet(card, turn.standing, own[0])
        if not slip.stands:
            return slip
    taken = {clue.word.lower() for clue in turn.clues}
    fresh = (word for word in ideas.for_term(card, around.cards) if word.lower() not in taken)
    tried = vetting.vet_each(card, turn.standing, islice(fresh, WORDS_TRIED))
    return next((clue for clue in tried if clue.verdict == "ok"), None)
