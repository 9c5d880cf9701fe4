from datetime import timedelta
from fractions import Fraction

import pytest
from django.utils import timezone

from classroom.activities.kinds import Elsewhere
from classroom.bank import services as bank
from classroom.bank.content import Content, Kind
from classroom.bank.queries import questions_open_to
from classroom.learning import privacy, queries
from classroom.learning.models import PRACTICE, Outcome
from classroom.learning.reporting import Score, report
from classroom.terms.queries import open_terms, terms_of
from classroom.terms.sample import make_sample_course


@pytest.fixture
def course(make_user):
    return make_sample_course(make_user("marta", role="teacher"), with_history=False)


@pytest.fixture
def places(course):
    return list(course.places.order_by("pk").values_list("pk", flat=True))


@pytest.fixture
def term(course):
    return open_terms(course).first()


@pytest.fixture
def question(course, term):
    draft = bank.Draft(Content(Kind.TEXT, "Who?", accepted=("Halley",)), term.topic.name)
    return bank.add(course=course, teacher=course.teachers.get(), drafts=[draft])[0]


def stored():
    return list(Outcome.objects.order_by("place").values_list("place", "score"))


def test_an_occasion_reported_again_replaces_its_scores_and_keeps_their_time(places, question):
    ana, bea, *_ = places
    first = [Score(ana, 0, question=question.pk), Score(bea, 1, question=question.pk)]
    report("poll", "1:1", first)
    rows = list(Outcome.objects.order_by("pk").values())

    report("poll", "1:1", first)
    assert list(Outcome.objects.order_by("pk").values()) == rows

    report("poll", "1:1", [Score(ana, Fraction(1, 2), question=question.pk)], places=[ana])
    assert stored() == [(ana, 0.5), (bea, 1)]
    assert {outcome.at for outcome in Outcome.objects.all()} == {rows[0]["at"]}

    report("homework", "1:1", [])
    assert len(stored()) == 2
    report("poll", "1:1", [])
    assert stored() == []


def test_what_has_left_the_bank_is_passed_over(places, question):
    gone = [Score(places[0], 0, question=question.pk + 1), Score(places[0], 0)]

    report("poll", "1:1", [*gone, Score(places[1], 1, question=question.pk)])

    assert stored() == [(places[1], 1)]


def test_a_whole_class_takes_a_few_queries(places, term, question, django_assert_max_num_queries):
    def scores(value):
        return [Score(p, value, term.pk) for p in places] + [
            Score(p, value, question=question.pk) for p in places
        ]

    report("poll", "1:1", scores(0))
    with django_assert_max_num_queries(5 + 2):  # and a savepoint
        report("poll", "1:1", scores(1))


def test_a_goal_counts_different_terms_got_right_in_practice_in_its_time(course, places, term):
    ana, start = places[0], timezone.now()
    second, third, fourth = term.topic.terms.exclude(pk=term.pk)[:3]
    elsewhere = terms_of(course).exclude(topic=term.topic).first()
    for n, (each, value) in enumerate([(term, 1), (term, 1), (second, 0), (elsewhere, 1)]):
        report(PRACTICE, str(n), [Score(ana, value, each.pk)])
    report("quiz", "1:1", [Score(ana, 1, third.pk)])
    end = timezone.now()
    report(PRACTICE, "late", [Score(ana, 1, fourth.pk)])
    Outcome.objects.filter(occasion="late").update(at=end + timedelta(seconds=1))

    assert queries.terms_right(places, topics=[term.topic_id], since=start, until=end) == {ana: 1}
    assert queries.terms_right(places) == {ana: 3}
    assert queries.terms_right(places, since=end + timedelta(seconds=2)) == {}


def test_the_overview_takes_a_query_for_each_answer(
    course, places, term, question, django_assert_num_queries
):
    ana, bea, cai, dan, *_ = places
    report("quiz", "1:1", [Score(p, p != ana, term.pk) for p in (ana, bea, cai, dan)])
    report("quiz", "2:1", [Score(ana, 0, term.pk)])
    report("poll", "1:1", [Score(p, p == ana, question=question.pk) for p in (ana, bea, cai)])
    for n in range(3):
        report(PRACTICE, str(n), [Score(bea, n > 0, term.pk)])
    Outcome.objects.filter(occasion="0").update(at=timezone.now() - timedelta(days=3))
    everyone = course.places.all()

    with django_assert_num_queries(3):
        troubles = queries.troubles(everyone)
        topics, efforts = queries.topic_scores(everyone), queries.efforts(everyone)

    assert troubles == [
        (None, question.pk, "Who?", term.topic_id, 3, 2),
        (term.pk, None, term.text, term.topic_id, 4, 1),
    ]
    assert topics == {term.topic_id: (4, 8, 0.5)}
    assert efforts[bea]._replace(last_practised=None) == (3, 2, 2, None, 2, 0.5)
    assert efforts[dan] == (0, 0, 0, None, 1, 1)
    assert [each.term for each in queries.troubles(everyone, least_asked=4)] == [term.pk]


def test_a_withheld_question_is_behind_the_gate_and_out_of_the_export(
    course, places, term, question, make_user, monkeypatch
):
    ana = make_user("ana")
    course.places.filter(pk=places[0]).update(user=ana)
    report("poll", "1:1", [Score(places[0], 0, question=question.pk), Score(places[0], 1, term.pk)])
    assert len(privacy.export(ana)["answers"]) == 2
    assert question in questions_open_to(ana, course)

    monkeypatch.setattr(Elsewhere, "withheld", lambda *_: [question.pk])

    assert [each["of_term"] for each in privacy.export(ana)["answers"]] == [term.text]
    assert question not in questions_open_to(ana, course)
