from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from accounts.courses.tests.classroom import url
from accounts.ledger.queries import balance
from classroom.terms import services as terms
from classroom.terms.queries import open_terms, terms_of
from classroom.terms.sample import make_sample_course
from quiz.models import Quiz
from refusals import Refused
from study.practice import queries, services
from testing.browser import assert_accessible

CLUES = ["tail", "Halley", "ice", "sky", "wish"]


@pytest.fixture
def course(make_user):
    return make_sample_course(make_user("marta", role="teacher"))


@pytest.fixture
def ana(course, make_user):
    place = course.places.first()
    place.user = make_user("ana")
    place.save()
    return place.user


@pytest.fixture
def wait(monkeypatch):
    def move_the_clock(**time):
        later = timezone.now() + timedelta(**time)
        monkeypatch.setattr(timezone, "now", lambda: later)

    return move_the_clock


def keep_only(course, *texts):
    terms_of(course).exclude(text__in=texts).update(removed=True)


def play_in_class(course, text, clues, *, guessed_at=None, void=False, rehearsal=False):
    quiz = Quiz.objects.create(course=course, title="Quiz", rehearsal=rehearsal)
    source = terms_of(course).get(text=text)
    first, second, third = (quiz.participants.create(number=n, group=0) for n in range(3))
    quiz.turns.create(
        number=1,
        term=quiz.terms.create(number=0, source=source, text=text),
        asking_group=0,
        first_asker=first,
        second_asker=second,
        guesser=third if guessed_at else None,
        words_heard=guessed_at or len(clues),
        clues=clues,
        void=void,
    )


def practise(user, course, typed=None):
    """Answers the next question: rightly, unless told what to type."""
    question = services.ask(user=user, course=course, from_clues=False)
    typed = typed or question.term.text
    return services.answer(user=user, course=course, question_id=question.pk, typed=typed)


@pytest.mark.parametrize(
    ("text", "typed", "right"),
    [
        ("Photosynthesis", "phótosinthesis", True),
        ("DNA", "deoxyribonucleic acid", True),
        ("DNA", "DNS", False),
        ("Comet", "the comets", True),
        ("Comet", "comte", None),  # a French word
        ("Comet", "comes", None),
        ("Comet", "bright comet", None),
        ("Comet", "planet", False),
    ],
)
def test_a_slip_counts_unless_it_spells_a_word_and_other_close_answers_wait(
    course, ana, text, typed, right
):
    keep_only(course, text)

    assert practise(ana, course, typed).right is right


def test_another_term_of_the_course_is_no_typo(course, ana):
    keep_only(course, "Neuron")
    question = services.ask(user=ana, course=course, from_clues=False)
    teacher = course.teachers.get()
    terms.add(
        course=course, teacher=teacher, text="Neutron", topic="Life", description="No charge."
    )

    answered = services.answer(user=ana, course=course, question_id=question.pk, typed="neutrons")

    assert answered.right is False


@pytest.mark.parametrize(("second", "right", "credits"), [("comet", True, 5), ("comer", False, 0)])
def test_a_close_answer_gets_one_second_try(client, course, ana, second, right, credits):
    keep_only(course, "Comet")
    client.force_login(ana)

    assert practise(ana, course, "comes").close
    page = client.get(url("practice:question", course)).text
    assert "“comes” is close" in page
    assert "Comet" not in page
    assert not ana.memories.exists()

    question = practise(ana, course, second)
    assert (question.right, question.close, question.credits) == (right, False, credits)


def test_a_close_answer_spends_no_clues(course, ana):
    play_in_class(course, "Comet", CLUES)
    asked = services.ask(user=ana, course=course, from_clues=True)

    question = services.answer(user=ana, course=course, question_id=asked.pk, typed="comes")

    assert (question.close, question.words) == (True, CLUES[:2])


def test_an_accepted_answer_is_right_and_the_description_does_not_give_it_away(course, ana):
    keep_only(course, "Comet")
    values = {"accepted": ["Dirty snowball"], "description": "A dirty snowball with a tail."}
    terms.change(
        course=course, teacher=course.teachers.get(), term=terms_of(course).get(), **values
    )

    assert "snowball" not in services.ask(user=ana, course=course, from_clues=False).description
    assert practise(ana, course, "dirty snowballs").right


def test_the_pages_give_the_reward_and_say_when_the_cap_is_reached(
    client, course, ana, monkeypatch
):
    monkeypatch.setattr(services, "DAILY_CAP", 10)
    client.force_login(ana)
    notice = "You have earned today's 10 credits"

    home = client.get(url("practice:home", course)).text
    assert "earns 5 credits" in home
    assert notice not in home
    for _ in range(2):
        assert not practise(ana, course).capped
    assert practise(ana, course).capped

    for page in ("practice:home", "practice:question"):
        assert notice in client.get(url(page, course)).text


def test_a_term_known_well_comes_back_later_each_time_and_a_missed_one_soon(course, ana, wait):
    keep_only(course, "Comet")
    gaps = []
    for _ in range(4):
        practise(ana, course)
        gaps.append(ana.memories.get().due - timezone.now())
        wait(seconds=gaps[-1].total_seconds())

    assert gaps == sorted(gaps)
    assert gaps[0] < timedelta(hours=1) < timedelta(days=7) < gaps[-1]
    practise(ana, course, "no idea")
    assert ana.memories.get().due - timezone.now() < timedelta(hours=1)


def test_what_the_class_found_hard_comes_first_then_what_is_due(course, ana, wait):
    play_in_class(course, "Fossil", CLUES)
    play_in_class(course, "Comet", CLUES, guessed_at=2)

    assert practise(ana, course, "no idea").term.text == "Fossil"
    assert practise(ana, course).term.text != "Fossil"
    wait(minutes=2)
    assert practise(ana, course).term.text == "Fossil"


def test_clues_come_two_at_a_time_from_the_turn_that_worked_best(course, ana, client):
    play_in_class(course, "Comet", CLUES, guessed_at=4)
    play_in_class(course, "Comet", ["poor", "words"])
    play_in_class(course, "Comet", ["void", "turn"], guessed_at=2, void=True)
    play_in_class(course, "Orbit", ["only", "rehearsed"], guessed_at=2, rehearsal=True)
    play_in_class(course, "Volcano", ["closed", "topic"], guessed_at=2)
    assert queries.progress(ana, course).with_clues == 1
    client.force_login(ana)
    at, json_body = f"/api/v1/courses/{course.pk}/practice/questions/", "application/json"

    asked = client.post(at, {"from_clues": True}, json_body).json()
    replies = [asked] + [
        client.post(f"{at}{asked['id']}/answer/", {"typed": typed}, json_body).json()
        for typed in ("star", "", "comet")
    ]

    assert [reply["words"] for reply in replies] == [CLUES[:2], CLUES[:4], CLUES, CLUES]
    assert [reply["term"] for reply in replies] == [None, None, None, "Comet"]
    assert [bool(reply["description"]) for reply in replies] == [False, False, False, True]


def test_credits_stop_at_the_days_cap_and_only_open_topics_are_asked(course, ana):
    asked = {practise(ana, course).term for _ in range(30)}

    assert asked == set(open_terms(course))
    assert balance(ana) == services.DAILY_CAP < len(asked) * services.CREDITS_FOR_A_TERM


def test_an_answer_just_shown_or_sent_twice_earns_nothing(course, ana, wait):
    keep_only(course, "Comet")
    missed = practise(ana, course, "no idea")
    assert not services.answer(user=ana, course=course, question_id=missed.pk, typed="comet").right
    assert practise(ana, course).credits == 0

    wait(days=2)
    right = practise(ana, course)
    services.answer(user=ana, course=course, question_id=right.pk, typed="comet")

    assert balance(ana) == services.CREDITS_FOR_A_TERM
    assert ana.memories.get().reviews == 3


def test_a_teacher_trying_it_earns_nothing(course):
    assert practise(course.teachers.get(), course).credits == 0


def test_a_reload_keeps_the_question_and_the_page_does_not_hold_its_answer(course, ana, client):
    keep_only(course, "Fossil", "Neuron")
    client.force_login(ana)

    of_terms = url("practice:question", course) + "?only=terms"
    first, again = (client.post(of_terms, follow=True) for _ in range(2))

    assert first.context["question"] == again.context["question"]
    assert first.context["question"].term.text not in first.content.decode()


def test_closing_a_topic_takes_its_open_question_away(course, ana):
    question = services.ask(user=ana, course=course, from_clues=False)
    teacher, topics = course.teachers.get(), list(course.topics.all())
    terms.set_gate(course=course, teacher=teacher, topics=topics, is_open=False)

    with pytest.raises(Refused, match="question_passed"):
        services.give_up(user=ana, course=course, question_id=question.pk)
    with pytest.raises(Refused, match="nothing_to_practise"):
        services.ask(user=ana, course=course, from_clues=False)


@pytest.mark.browser
def test_practice_on_a_phone_by_keyboard_alone(open_page, course, ana):
    keep_only(course, "Comet")
    play_in_class(course, "Comet", CLUES, guessed_at=4)
    page = open_page(ana)
    page.goto(url("practice:home", course))
    assert_accessible(page)
    page.get_by_role("button", name="From classmates' clues").press("Enter")

    for typed, words in (("star", CLUES[:2]), ("commet", CLUES[:4])):
        expect(page.locator(".clue-words li")).to_have_text(words)
        expect(page.get_by_label("Which term is it?")).to_be_focused()
        assert_accessible(page)
        page.keyboard.type(f"{typed}\n")

    expect(page.get_by_text("That's right!")).to_be_visible()
    expect(page.get_by_role("button", name="Next term")).to_be_focused()
    expect(page.locator("[data-credits]")).to_have_text(str(services.CREDITS_FOR_A_TERM))
    assert_accessible(page)


@pytest.mark.browser
def test_the_verdict_stays_in_sight_above_a_long_description(open_page, course, ana):
    terms_of(course).update(description="A description that goes on and on. " * 30)
    page = open_page(ana)
    page.goto(url("practice:home", course))
    page.get_by_role("button", name="From its description").click()

    page.get_by_role("button", name="I don't know").click()

    expect(page.get_by_role("button", name="Next term")).to_be_focused()
    expect(page.get_by_text("It will come back soon.")).to_be_in_viewport(ratio=1)
