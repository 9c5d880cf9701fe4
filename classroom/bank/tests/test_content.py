from decimal import Decimal
from fractions import Fraction

import msgspec
import pytest
from msgspec.structs import replace

from classroom.bank import content as bank
from classroom.bank.content import Answer, Choice, Content, Kind, Pair, Reply, Scale
from classroom.bank.content.shuffling import refers_to_others
from classroom.bank.tests.examples import EIGHT, choices, replying
from refusals import Malformed

SEEDS = [str(number) for number in range(60)]


def score(content, *said):
    """The same under every shuffle."""
    [only] = {
        bank.score(content, bank.read(content, replying(content, seed, *said), seed))
        for seed in SEEDS[:8]
    }
    return only


@pytest.mark.parametrize(
    ("kind", "said", "expected"),
    [
        ("choice", ["Lima"], 1),
        ("choice", ["Cusco"], Fraction(1, 4)),
        ("choice", ["Quito"], 0),
        ("several", ["2", "3"], 1),
        ("several", ["2"], Fraction(1, 2)),
        ("several", ["2", "3", "4"], Fraction(2, 3)),
        ("several", ["2", "3", "4", "6", "8"], 0),
        ("several", ["4"], 0),
        ("text", ["los NITRATOS"], 1),
        ("text", ["nitrto"], 0),
        ("matching", ["Madrid", "Paris", "Rome"], 1),
        ("matching", ["Madrid", "Oslo", None], Fraction(1, 3)),
        ("ordering", ["Mercury", "Venus", "Earth", "Mars"], 1),
        ("ordering", ["Mercury", "Earth", "Venus", "Mars"], Fraction(1, 2)),
        ("opinion", ["4"], None),
        ("open", ["Anything"], None),
    ],
)
def test_answers_score_by_the_rules(kind, said, expected):
    assert score(EIGHT[kind], *said) == expected


@pytest.mark.parametrize(
    ("key", "tolerance", "right", "wrong"),
    [
        ("3.14", "0.01", ["3,14", "3.15", "3.13", "+3,140", "22/7"], ["3.151", "314", "-3.14"]),
        ("0.3", "0.1", [",2", ".4", "0,40", "1/3"], ["0.41", "0"]),
        ("-1500", "0", ["−1500", "-1.500", "-1 500", "-1,500.0", "-1.5e3"], ["1500", "-1.5"]),
        ("6e23", "0", ["6E23", "6 x 10^23", "6·10²³"], ["6e22", "623"]),
        ("0", "0", ["0", "0,0", "-0", "00"], ["0.001"]),
        ("100", "0", ["100", "100.0", "100."], ["1", "10"]),
    ],
)
def test_a_number_is_right_within_its_tolerance_exactly(key, tolerance, right, wrong):
    question = Content(Kind.NUMBER, "?", number=Decimal(key), tolerance=Decimal(tolerance))

    assert [typed for typed in [*right, *wrong] if score(question, typed)] == right
    assert score(question, bank.revealed(question, "").text) == 1


@pytest.mark.parametrize(
    ("kind", "reply"),
    [
        *((kind, Reply()) for kind in EIGHT),
        *(("number", Reply(text)) for text in ["pi", "1e999999", "1/0", "1.2.3", "nan", "2³"]),
        ("text", Reply("x" * 201)),
        ("open", Reply(" \u200b ")),
        *(("choice", Reply(picks=picks)) for picks in [(0, 1), (9,), (-2,)]),
        ("several", Reply(picks=(0, 0))),
        ("several", Reply(picks=(0, -1))),
        ("ordering", Reply(picks=(0, 1, 2))),
        ("ordering", Reply(picks=(0, 1, 2, 2))),
        ("matching", Reply(picks=(0, 1))),
        ("matching", Reply(picks=(0, 1, 4))),
        ("matching", Reply(picks=(-1, -1, -1))),
    ],
)
def test_a_reply_that_does_not_fit_is_refused(kind, reply):
    with pytest.raises(Malformed):
        bank.read(EIGHT[kind], reply, "seed")


@pytest.mark.parametrize("question", EIGHT.values(), ids=list(EIGHT))
def test_every_kind_is_stored_shown_answered_and_revealed(question):
    assert msgspec.convert(msgspec.to_builtins(question), Content) == question
    assert bank.checked(question) == question
    for seed in SEEDS[:8]:
        example, key = bank.any_reply(question), bank.revealed(question, seed)
        answer = bank.read(question, example, seed)
        assert bank.as_reply(question, answer, seed) == example
        if question.kind.is_scored:
            assert bank.score(question, bank.read(question, Reply(key.text, key.picks), seed)) == 1


def test_what_is_shown_holds_no_key():
    sent = msgspec.json.encode([bank.shown(question, "seed") for question in EIGHT.values()])

    for secret in (b"right", b"share", b"nitr", b"3.14", b"Pizarro"):
        assert secret not in sent


@pytest.mark.parametrize("kind", ["choice", "several", "matching", "ordering"])
def test_the_key_can_stand_anywhere(kind):
    fixed = kind in ("matching", "ordering")
    question = replace(EIGHT[kind], shuffle=not fixed)

    places = {bank.revealed(question, seed).picks[0] for seed in SEEDS}

    assert places == set(range(len(question.options)))


def test_a_seed_gives_the_same_order_for_ever():
    kinds = ("choice", "several", "matching")
    screens = [bank.shown(EIGHT[kind], "seed") for kind in kinds]

    assert [" ".join(each.text for each in (*s.prompts, *s.choices)) for s in screens[:2]] == [
        "Cusco Quito Lima",
        "3 4 8 2 6",
    ]
    assert [each.text for each in screens[2].prompts] == ["Italy", "France", "Spain"]


def test_one_seed_shuffles_each_question_differently():
    questions = [replace(EIGHT["choice"], text=text) for text in SEEDS]

    assert len({bank.revealed(question, "one").picks for question in questions}) == 3


def test_only_two_items_are_ever_shown_in_their_order():
    def is_ever_solved(*items):
        question = Content(Kind.ORDERING, "?", choices=choices(*items))
        return tuple(range(len(items))) in {bank.revealed(question, s).picks for s in SEEDS}

    assert is_ever_solved("b", "a")
    assert not is_ever_solved("b", "a", "c")


@pytest.mark.parametrize(
    "question",
    [
        replace(EIGHT["choice"], shuffle=False),
        Content(Kind.CHOICE, "?", choices=choices("Gato", "Ballena", "Trucha", "*a y b")),
        Content(Kind.OPINION, "?", choices=choices("Never", "Sometimes", "Always")),
    ],
)
def test_some_choices_keep_their_order(question):
    for seed in SEEDS[:8]:
        assert [each.text for each in bank.shown(question, seed).choices] == question.options


def test_choices_that_refer_to_others_are_known_in_three_languages():
    referring = """a and b|Both A and C|A, B and C|(a) and (b) are true|All of the above.|Neither
        |None of these|**None of the above**|a y b|La a) y la c) son correctas|Todas son correctas
        |Ninguna de las anteriores|Las dos anteriores|Todas las respuestas son falsas|A et B
        |Aucune de ces réponses|Toutes les réponses ci-dessus|Les deux|Les réponses 1 et 2"""
    others = """Above sea level|All mammals|Salt and pepper|a|Vitamin A|Todas las redes|2 and 3
        |Los años anteriores a la guerra no|Toutes les cellules|An immune response|C++"""

    assert [text for text in referring.split("|") if not refers_to_others(text)] == []
    # Keeping an order by mistake costs nothing.
    assert len([text for text in others.split("|") if refers_to_others(text)]) == 1


@pytest.mark.parametrize(
    ("kind", "changes", "cause"),
    [
        ("choice", {"text": " \n"}, "Write the question"),
        ("choice", {"text": "x" * 4001}, "longer than"),
        ("choice", {"choices": choices("*a", "")}, "two choices"),
        ("choice", {"choices": choices("a", "b")}, "which choice is right"),
        ("choice", {"choices": choices("*", "a", "b")}, "is empty"),
        ("choice", {"choices": choices("*a", " a ")}, "twice"),
        ("choice", {"choices": (Choice("a", True), Choice("b", share=Decimal(1)))}, "partly"),
        ("several", {"choices": choices(*map(str, range(27)))}, "at most"),
        ("ordering", {"choices": choices(*(f"{n:x>500}" for n in range(26)))}, "in all"),
        ("text", {"accepted": (" ",)}, "right answer"),
        ("number", {"number": None}, "right number"),
        ("number", {"number": Decimal("NaN")}, "digits"),
        ("number", {"number": Decimal("1e999999")}, "digits"),
        ("number", {"tolerance": Decimal(-1)}, "negative"),
        ("matching", {"pairs": (Pair("a", "1"), Pair("b", ""))}, "no match"),
        ("matching", {"pairs": (Pair("a", "1"), Pair("", "2"))}, "two different pairs"),
        ("opinion", {"scale": Scale(0, 11)}, "scale"),
    ],
)
def test_a_bad_question_is_refused_with_its_cause(kind, changes, cause):
    with pytest.raises(Malformed) as refusal:
        bank.checked(replace(EIGHT[kind], **changes))

    assert cause in refusal.value.message


def test_close_answers_are_grouped_and_settled_together():
    question = EIGHT["text"]
    typed = ["nitrto", "Nitrto", "nitrto", "nitrato sódico", "nitrito", "nitrato", "agua"]
    answers = [Answer(text) for text in typed]
    assert bank.close_answers(question, answers) == [("nitrto", 3), ("nitrato sódico", 1)]

    question = bank.settled(question, "nitrto", right=True)
    question = bank.settled(question, "nitrato sódico", right=False)

    assert bank.close_answers(question, answers) == []
    assert [bank.score(question, answer) for answer in answers] == [1, 1, 1, 0, 0, 1, 0]
    assert bank.revealed(question, "").text == "nitrato"


@pytest.mark.parametrize(
    ("kind", "said"),
    [
        ("choice", ["Quito"]),
        ("several", ["4", "6"]),
        ("text", ["amonio"]),
        ("number", ["2,72"]),
        ("matching", ["Oslo", "Madrid", "Rome"]),
        ("ordering", ["Mars", "Earth", "Venus", "Mercury"]),
    ],
)
def test_a_changed_key_rescores_the_answers_that_were_stored(kind, said):
    question, old = EIGHT[kind], bank.revealed(EIGHT[kind], "ana")
    was_right = bank.read(question, Reply(old.text, old.picks), "ana")
    was_wrong = bank.read(question, replying(question, "bea", *said), "bea")

    changed = bank.rekeyed(question, replying(question, "teacher", *said), "teacher")

    assert bank.score(changed, was_wrong) == 1 > bank.score(changed, was_right)
    assert bank.in_words(changed, was_right) == bank.in_words(question, was_right)


def test_keys_in_plain_words():
    assert [bank.key_in_words(question) for question in EIGHT.values()] == [
        *("Lima", "2; 3", "nitrato", "3.14 ± 0.01"),
        "Spain → Madrid; France → Paris; Italy → Rome",
        *("Mercury → Venus → Earth → Mars", "", ""),
    ]
