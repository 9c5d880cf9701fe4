"""Keys, free text and anonymous answers reach only those who may have them."""

import json

import pytest
from django.apps import apps

from accounts import personal_data
from classroom.bank.content import Reply
from polls.models import BallotBox, Vote
from polls.services import correcting
from polls.tests.room import RIGHT, refused
from tables import audit

OTHER_KEYS = {
    "choice": ["Quito"],
    "several": ["4", "8"],
    "text": ["sulfato"],
    "number": ["42"],
    "matching": ["Rome", "Oslo", "Madrid"],
    "ordering": ["Venus", "Mercury", "Mars", "Earth"],
}


@pytest.mark.parametrize("kind", OTHER_KEYS)
def test_until_it_is_shown_a_phone_and_the_projector_get_the_same_whatever_the_key(room, kind):
    room.open(kind, podium=True, race=True).poll.questions.update(seed="fixed")
    question = room.poll.questions.get()
    room.do("tick_everyone")

    def traffic():
        seen = [room.do("ask").frame("Ana")]
        for step in ("ask_again", "show_spread"):
            room.send({"type": "answer", **answer}, "Ana").do(step)
            seen += [room.frame("Ana", "console"), room.frame("Bea"), room.projector]
        room.do("undo").do("undo").do("undo")
        for frame in seen:
            for each in (frame, frame.get("view", frame)["scene"], *frame.get("legal", ())):
                for name in ("version", "call", "turn"):
                    each.pop(name, None)
        return seen

    correcting.set_void(question=question, teacher=room.teacher, void=False)  # reads the seed
    answer = room.reply(*RIGHT[kind], number=0)
    with_one_key = traffic()
    other = room.reply(*OTHER_KEYS[kind], number=0)
    key = Reply(other.get("text", ""), tuple(other.get("picks", ())))
    correcting.change_key(question=question, teacher=room.teacher, key=key)

    assert traffic() == with_one_key
    assert "Pizarro" not in json.dumps(with_one_key)
    assert "fixed" not in json.dumps(with_one_key)
    assert (
        room.do("ask").send({"type": "answer", **other}, "Ana").do("reveal").view("Ana")["score"]
        == 1
    )


def test_a_student_is_never_given_a_key_that_the_class_was_not_shown(room):
    room.start("text", "number").do("ask").answer("Ana", "x").do("reveal")
    room.do("ask").answer("Ana", "7")
    ana, own = room.client("Ana"), f"answers/{room.places['Ana'].pk}/"
    for path in ("questions/", "results/", "results.xlsx", own):
        assert ana.get(room.api + path).status_code == 404

    room.do("end")

    said = ana.get(room.api + own).json()["answers"]
    assert [(each["key"], each["score"]) for each in said] == [("nitrato", 0), ("", None)]
    assert "3.14" not in ana.get(room.page + own).text
    assert room.client("Bea").get(room.api + own).status_code == 404


@pytest.mark.parametrize("kind", ["open", "text"])
def test_free_text_reaches_the_projector_only_once_it_is_let_through(room, kind):
    def projected():
        return {text["text"]: text["count"] for text in room.projector["spreads"][0]["texts"]}

    room.start(kind).do("ask").answers(Ana="Fun", Bea="fun!", Carlos="rude", Dani="hard")
    room.do("reveal")
    assert projected() == {}
    ids = {text["text"]: text["id"] for text in room.view()["spreads"][0]["texts"]}

    room.send({"type": "let_through", "ids": [ids["Fun"]]})
    assert projected() == {"Fun": 2}
    room.send({"type": "hold_back", "ids": [ids["rude"]]}).do("let_through")
    assert projected() == {"Fun": 2, "hard": 1}
    assert "rude" not in json.dumps([room.frame("Ana"), room.frame(screen="projector")])


def stored_in():
    return {
        model._meta.label: json.dumps(list(model._base_manager.values()), default=str)
        for model in apps.get_models()
    }


def test_nothing_stored_depends_on_who_gave_which_anonymous_answer_or_in_what_order(room):
    """A backup is the database, so this holds for it too."""

    def kept(said):
        room.start("open", anonymous=["open"]).do("ask")
        first = room.frame()["version"]
        for name, text in said:
            room.answer(name, text, ballot=f"secret of {text}")
        moves = room.poll.table.moves.filter(version__gt=first).order_by("version")
        logged = [(m.action, {**json.loads(m.context), "seed": ""}) for m in moves]
        box = BallotBox.objects.get(question__poll=room.poll)
        return logged, box.contents, room.state

    one = kept([("Ana", "zebra"), ("Bea", "aardvark"), ("Carlos", "meerkat")])
    other = kept([("Carlos", "aardvark"), ("Ana", "meerkat"), ("Bea", "zebra")])

    assert one == other
    assert [label for label, rows in stored_in().items() if "zebra" in rows] == ["polls.BallotBox"]
    assert not any("secret of" in rows for rows in stored_in().values())


def test_once_the_poll_moves_on_nothing_says_who_answered_an_anonymous_question(room):
    room.start("open", "choice", anonymous=["open"]).do("ask").answer("Ana", "zebra", ballot="a")
    assert "zebra" not in json.dumps([room.frame(), room.frame("Ana")])
    assert (room.projector["answered"], room.view("Ana")) == (1, room.view("Carlos"))
    assert room.do("show_spread").view()["spreads"][0]["texts"][0]["text"] == "zebra"

    room.do("ask").answers(Ana="Lima", Bea="Lima").do("end")

    assert json.loads(BallotBox.objects.get().contents) == {
        "voters": None,
        "ballots": {"0": {"text": "zebra"}},
    }
    ana, bea = room.client().get(f"{room.api}results/").json()["students"][:2]
    assert {**ana, "place": 0, "name": ""} == {**bea, "place": 0, "name": ""}
    assert "zebra" not in str(personal_data.export(room.user("Ana")))
    assert "Lima" in str(personal_data.export(room.user("Ana")))
    assert "zebra" not in room.client().get(f"{room.page}answers/{room.places['Ana'].pk}/").text
    assert audit.run().problems == []


def test_each_student_has_one_anonymous_answer_which_only_their_phone_can_change(room):
    room.start("choice", "open").do("ask", anonymous=True)
    room.answer("Ana", "Quito", ballot="ana's").answer("Ana", "Lima", ballot="ana's")
    room.do("answer", "Bea", **room.reply("Lima"))

    for name, ballot in (("Ana", "another"), ("Ana", ""), ("Bea", ""), ("Carlos", "ana's")):
        with refused("already_answered"):
            room.answer(name, "Cusco", ballot=ballot)
    assert room.do("show_spread").bars() == {"Lima": 2}
    room.do("ask_again").answer("Ana", "Cusco", ballot="new").do("reveal")
    assert (room.bars(0), room.bars(1)) == ({"Lima": 2}, {"Cusco": 1})

    room.do("ask").do("undo").do("undo")
    with refused("question_closed"):
        room.answer("Ana", "Lima", ballot="a second one")
    assert (room.projector["answered"], Vote.objects.count()) == (1, 0)
