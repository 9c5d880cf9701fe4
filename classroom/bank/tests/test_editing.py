import msgspec
import pytest
from django import forms
from django.urls import reverse

from classroom.bank import content, queries, serializers
from classroom.bank.forms import QuestionsField
from classroom.bank.tests.examples import EIGHT
from classroom.terms import services as terms
from classroom.terms.blanking import GAP
from quiz.queries import topics_with_terms

TERMS = {
    "Router": "A router joins networks.",
    "Switch": "It joins the hosts of one network.",
    "__init__": "It runs *first*, for $1 or $x$.",
    "Hub": "It repeats to all.",
    "Modem": "It modulates.",
    "Bridge": "It joins two segments.",
}


@pytest.fixture
def api(desk, course):
    def call(method, tail="", body=None):
        address = f"/api/v1/courses/{course.pk}/questions/{tail}"
        return getattr(desk, method)(address, body, content_type="application/json")

    return call


@pytest.fixture
def listed(course, teacher):
    return [
        terms.add(course=course, teacher=teacher, text=text, topic="2", description=description)
        for text, description in TERMS.items()
    ]


def kinds(course):
    return [question.kind for question in queries.questions_of(course)]


@pytest.mark.parametrize(
    ("serializer", "value"),
    [
        (serializers.ContentSerializer, content.Content),
        (serializers.BankChoiceSerializer, content.Choice),
        (serializers.ShownSerializer, content.Shown),
        (serializers.ReplySerializer, content.Reply),
        (serializers.KeySerializer, content.Key),
    ],
)
def test_the_schema_names_every_field(serializer, value):
    assert set(serializer().fields) == set(value.__struct_fields__)


def test_a_program_adds_lists_changes_and_removes(api, course):
    for sent in msgspec.to_builtins(list(EIGHT.values())):
        made = api("post", "new/", {"topic": "3", "content": sent})
        assert (made.status_code, made.json()["content"]) == (
            201,
            msgspec.json.decode(msgspec.json.encode(sent)),
        )
    first, second, *_ = api("get").json()["results"]
    assert (first["kind"], first["text"]) == ("choice", "What is the capital of Peru?")

    number = {"kind": "number", "text": "Half?", "number": 0.5}
    assert api("patch", f"{first['id']}/", {"content": number}).json()["topic"] == "3"
    assert api("patch", f"{first['id']}/", {"topic": "4"}).json()["content"]["number"] == "0.5"
    api("post", f"{first['id']}/duplicate/")
    api("post", "order/", {"questions": [second["id"], first["id"]]})
    assert kinds(course)[:3] == ["several", "number", "number"]
    assert api("delete", f"{first['id']}/").status_code == 204

    for query, count in [("?kind=number", 2), ("?topic=4", 1), ("?search=PARÍS match", 1)]:
        assert len(api("get", query).json()["results"]) == count


@pytest.mark.parametrize(
    "sent",
    [
        {"kind": "essay", "text": "?"},
        {"kind": "choice", "text": "?"},
        {"kind": "choice", "text": "?", "choices": [{"right": True}]},
        {"kind": "number", "text": "?", "number": "NaN"},
        {"kind": "number", "text": "?", "number": "1e400"},
        {"kind": "opinion", "text": "?", "scale": {"low": 1, "high": 10**18}},
        {"kind": "open", "text": "?", "picture": {"key": "../x"}},
        [],
    ],
)
def test_a_bad_question_changes_nothing(api, course, eight, sent):
    assert api("post", "new/", {"content": sent}).status_code == 400
    assert api("patch", f"{eight['open'].pk}/", {"content": sent}).status_code == 400
    assert api("post", "preview/", sent).status_code in (200, 400)
    assert [each.content for each in queries.questions_of(course)] == list(EIGHT.values())


def test_a_preview_shows_what_there_is_so_far_and_what_is_missing(api):
    draft = {"kind": "choice", "text": "$x^2$", "choices": [{"text": "a"}, {"text": "b"}]}

    preview = api("post", "preview/", draft).json()

    assert "<msup>" in preview["shown"]["html"]
    assert preview["shown"]["choices"] == draft["choices"]
    assert (preview["key"], preview["problem"]) == (None, "Mark which choice is right.")


def test_the_list_filters_moves_refiles_and_removes(desk, course, eight):
    def post(name, *ids, **values):
        return desk.post(reverse(f"bank:{name}", args=[course.pk, *ids]), values, follow=True)

    post("move", eight["choice"].pk, way="up")
    post("move", eight["choice"].pk, way="down")
    post("move", eight["number"].pk, way="up")
    assert kinds(course)[:4] == ["several", "choice", "number", "text"]

    post("refile", questions=[eight["open"].pk], topic="0")
    page = post("remove", questions=[eight["several"].pk, eight["text"].pk])
    assert [each.kind for each in page.context["page"]][:3] == ["open", "choice", "number"]
    assert "2 questions removed" in page.text

    found = desk.get(reverse("bank:list", args=[course.pk]), {"search": "lima", "kind": "choice"})
    assert list(found.context["page"]) == [eight["choice"]]


def test_a_term_becomes_a_question_of_each_kind_once(desk, course, listed):
    address = reverse("bank:from_term", args=[course.pk, listed[0].pk])
    for kind in ("choice", "text", "matching") * 2:
        desk.post(address, {"kind": kind})

    questions = list(queries.questions_of(course))
    choice, typed, matching = (question.content for question in questions)
    assert {(each.term, each.topic) for each in questions} == {(listed[0], listed[0].topic)}
    assert choice.text == typed.text == matching.pairs[0].prompt == f"A {GAP} joins networks."
    assert content.key_in_words(choice) == content.key_in_words(typed) == "Router"
    assert len(choice.choices) == len(matching.pairs) == 4


def test_a_topic_becomes_even_matchings_whose_words_stay_as_typed(api, desk, course, listed):
    made = api("post", "from-terms/", {"terms": [t.pk for t in listed], "kind": "matching"})
    assert [len(each["content"]["pairs"]) for each in made.json()] == [3, 3]

    shown = [content.shown(question.content, "") for question in queries.questions_of(course)]
    assert {choice.text for each in shown for choice in each.choices} == set(TERMS)
    assert TERMS["__init__"] in {prompt.text for each in shown for prompt in each.prompts}

    desk.post(
        reverse("bank:from_topic", args=[course.pk, listed[0].topic_id]), {"kind": "matching"}
    )
    assert len(kinds(course)) == 2


def test_a_topic_of_only_questions_has_its_switch_but_no_place_on_the_wheel(
    desk, course, student, eight, listed
):
    topic, address = eight["open"].topic, reverse("terms:list", args=[course.pk])
    gate = reverse("terms:topic_gate", args=[course.pk, topic.pk])
    assert gate in desk.get(address, {"topic": topic.pk}).text

    desk.post(gate, {"open": "yes"})

    assert queries.questions_open_to(student, course).count() == 8
    assert topics_with_terms(course) == [(listed[0].topic, 6)]
    desk.force_login(student)
    assert desk.get(address).context["topics"] == []


def test_the_field_offers_the_courses_questions(course, eight):
    class Homework(forms.Form):
        questions = QuestionsField(course, scored_only=True)

    form = Homework({"questions": [str(eight["text"].pk)]})

    assert form.is_valid()
    assert form.cleaned_data == {"questions": [eight["text"].pk]}
    assert (str(form).count('type="checkbox"'), str(form).count(" checked")) == (6, 1)
    assert not Homework({"questions": [str(eight["open"].pk)]}).is_valid()
