"""The words on a card, as they are added, taken off and ruled on."""

import pytest

from classroom.terms.models import Term
from quiz.tests.hall import ANA, BEA, EVA, FRAN, refused
from tables import audit


@pytest.fixture
def room(room):
    Term.objects.update(text="Corazón", description="Músculo que bombea la sangre del cuerpo.")
    yield room.start().begin().do("spin").wait()
    assert audit.run().problems == []


def standing(room):
    return " ".join(room.state.play.turn.standing)


def test_several_words_typed_at_once_are_judged_one_by_one(room):
    room.do("add_clue", word="gato, luna,pera; Gato, corazones, 1,5, lunas,")

    assert standing(room) == "gato luna pera 1,5"
    assert len(room.state.play.turn.clues) == 6


@pytest.mark.parametrize("typed", ["a,b,c,d,e,f,g,h,i", "a" * 41, "gato, " + "a" * 41])
def test_a_list_past_the_limits_adds_nothing(room, typed):
    with refused("bad_action"):
        room.do("add_clue", ANA, word=typed)
    assert room.state.play.turn.clues == ()


def test_a_third_word_of_the_description_stands_once_there_is_room(room):
    room.do("add_clue", ANA, word="sangre, cuerpo, músculo, bombea")
    assert standing(room) == "sangre cuerpo"

    assert standing(room.do("remove_clue", BEA, word="sangre")) == "cuerpo músculo"
    assert standing(room.do("rule_on_clue", word="cuerpo", allowed=False)) == "músculo bombea"
    assert Term.objects.filter(clue_overrides={"cuerpo": False}).count() == 1


def test_a_repeat_stands_once_the_first_is_taken_off_but_not_if_it_is_refused(room):
    room.do("add_clue", ANA, word="gato, gatos, luna, lunas")

    room.do("remove_clue", ANA, word="gato").do("rule_on_clue", word="luna", allowed=False)

    assert standing(room) == "gatos"
    assert standing(room.do("add_clue", ANA, word="Lunas")) == "gatos"


def test_the_projector_counts_flagged_words_and_can_refuse_them_unseen(room):
    room.do("add_clue", ANA, word="corazonada, gato, c0razon, luna").do("finish_card").do("read")
    shown = room.frame(screen="projector")
    assert (shown["view"]["flagged"], shown["view"]["flagged_heard"]) == (1, ["corazonada"])
    assert "c0razon" not in str(shown)

    room.send(next(offer for offer in shown["legal"] if offer["type"] == "refuse_flagged"))

    assert standing(room) == "corazonada gato luna"
    assert not Term.objects.exclude(clue_overrides={}).exists()
    with refused("not_yours"):
        room.send({"type": "refuse_flagged"}, by=ANA)


def test_the_console_is_told_who_cannot_be_given_the_word(room):
    room.do("add_clue", word="gato").do("finish_card").do("read").answer(FRAN, "wrong")

    assert room.frame()["view"]["barred"] == [ANA, BEA, FRAN]
    assert room.do("give_word", seat=EVA).state.play.phase == "answering"


def test_the_screens_are_sent_their_lists_even_when_empty(room):
    assert room.frame(screen="projector")["view"]["flagged_heard"] == []
    assert room.frame()["view"]["barred"] == []
