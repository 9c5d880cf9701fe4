import json
from itertools import islice

import pytest

from accounts.ledger.models import Transfer
from classroom.terms import sample
from quiz.rehearsal import ideas
from quiz.surroundings import Card
from quiz.tests.classroom import TERMS
from quiz.tests.hall import EVA, refused
from tables import audit


@pytest.mark.slow
def test_a_rehearsal_plays_to_its_end_and_touches_nothing_real(room):
    transfers = Transfer.objects.count()
    room.start(rehearsal=True)
    for _ in range(300):
        offered = {action["type"] for action in room.frame()["legal"]}
        steps = [k for k in ("simulate", "draw", "begin", "spin", "right") if k in offered]
        if room.state.play.phase == "over":
            break
        room.now += 1_500
        is_timed = room.state.play.until and room.state.play.phase != "writing"
        room.wait() if is_timed else room.do(steps[0])

    assert room.quiz.turns.exclude(guesser=None).count() == len(TERMS)
    assert not room.quiz.participants.exclude(place=None).exists()
    assert Transfer.objects.count() == transfers
    assert audit.run().problems == []


def test_simulated_students_borrow_the_clues_of_a_real_class(room):
    room.begin().turn(EVA)
    played = room.quiz.turns.get()
    room.start(rehearsal=True, terms=[played.term.source])
    while "draw" not in {action["type"] for action in room.frame()["legal"]}:
        room.do("simulate")

    room.do("draw").do("begin").do("spin").wait().do("simulate").do("simulate")

    assert list(room.state.play.turn.standing) == played.clues[:2]


@pytest.mark.parametrize("language", ["en", "es", "fr"])
def test_every_sample_term_has_clues_written_for_it(db, language):
    for term in json.loads(sample.terms_json(language)):
        card = Card(0, None, "", term["termino"], term["acronimo"], term["descripcion"], [])
        first = list(islice(ideas.for_term(card, [card]), 6))
        assert len(set(first) - set(ideas.words_of(card.description, 5))) >= 3, card.text


def test_a_real_quiz_has_no_simulated_students(room):
    with refused("not_a_rehearsal"):
        room.send({"type": "simulate"})
