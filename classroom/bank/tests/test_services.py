import pytest
from msgspec.structs import replace

from classroom.bank import queries, services
from classroom.bank.content import Answer, Content, Kind, judged, score
from classroom.bank.tests.examples import EIGHT
from classroom.terms import services as terms
from refusals import Refused


def typed(key):
    return Content(Kind.TEXT, "Which?", accepted=(key,))


def test_questions_come_back_as_they_were_added(course, eight):
    assert [each.content for each in queries.questions_of(course)] == list(EIGHT.values())
    assert eight["choice"].text == "What is the capital of Peru?"


def test_one_bad_question_refuses_them_all(course, add, monkeypatch):
    with pytest.raises(Refused, match="bad_question"):
        add(EIGHT["open"], typed(""))
    monkeypatch.setattr(services, "MOST_QUESTIONS", 7)
    with pytest.raises(Refused, match="too_many_questions"):
        add(*EIGHT.values())

    assert not course.topics.exists()


def test_many_are_added_in_a_few_queries(add, django_assert_max_num_queries):
    with django_assert_max_num_queries(20):
        add(*[EIGHT["choice"]] * 300)


def test_a_topic_with_only_questions_opens_and_closes_once_empty(course, teacher, student, add):
    [question] = add(EIGHT["choice"])
    add(EIGHT["open"], topic="")
    assert not queries.questions_open_to(student, course)

    terms.set_gate(course=course, teacher=teacher, topics=[question.topic], is_open=True)
    assert list(queries.questions_open_to(student, course)) == [question]
    with pytest.raises(Refused, match="topic_name_taken"):
        terms.rename_topic(topic=question.topic, teacher=teacher, name="General")

    services.remove(course=course, teacher=teacher, ids=[question.pk])
    add(EIGHT["text"])
    assert not queries.questions_open_to(student, course)


def test_duplicating_and_reordering(course, teacher, add):
    one, two, three = add(typed("one"), typed("two"), typed("three"))

    services.duplicate(course=course, teacher=teacher, question_id=one.pk)
    services.reorder(course=course, ids=[three.pk, two.pk])

    keys = [each.content.accepted[0] for each in queries.questions_of(course)]
    assert keys == ["one", "one", "three", "two"]


def test_another_term_of_the_course_is_never_a_close_answer(course, teacher, add):
    for text in ("Nitrato", "Nitrito", "Red", "Red local", "Router"):
        terms.add(course=course, teacher=teacher, text=text, topic="2", description="A term")
    ids = [each.pk for each in add(typed("nitrato"), typed("red"), typed("the routers"))]

    nitrate, network, router = services.hand_out(course=course, ids=ids).values()

    assert judged(nitrate, "nitrito").verdict == judged(network, "red local").verdict == "wrong"
    assert judged(nitrate, "nitratto").verdict == "close"
    assert judged(router, "Router").verdict == "right"


def test_a_question_of_another_course_cannot_be_handed_out(course, eight):
    with pytest.raises(Refused, match="no_such_question"):
        services.hand_out(course=course, ids=[eight["open"].pk + 1, 10**30])


def test_an_accepted_answer_is_remembered_while_the_key_is_the_same(course, teacher, eight):
    pk = eight["text"].pk
    who = {"course": course, "teacher": teacher, "question_id": pk}
    copy = services.hand_out(course=course, ids=[pk])[pk]

    copy = services.settle(**who, copy=copy, text="nitrto", right=True)
    assert score(copy, Answer("Nitrto")) == 1
    assert services.hand_out(course=course, ids=[pk])[pk].accepted == ("nitrato", "nitrto")

    services.change(**who, content=replace(EIGHT["text"], accepted=("amonio",)))
    copy = services.settle(**who, copy=copy, text="nitratto", right=True)
    assert score(copy, Answer("nitratto")) == 1
    assert services.hand_out(course=course, ids=[pk])[pk].accepted == ("amonio",)
