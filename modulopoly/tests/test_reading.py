import json
from contextlib import suppress
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from hypothesis import given, settings
from hypothesis import strategies as st

from documents.errors import FileError
from documents.writing.workbooks import Sheet, workbook
from modulopoly import standard
from modulopoly.answers import is_match
from modulopoly.edition import Question
from modulopoly.reading import edition_file, read_questions

CLEAN = [
    Question("Où siège le Conseil fédéral ?", ("Zurich", "Berne", "Genève", "Bâle"), "Berne"),
    Question("If x = 2, what is 2x?", ("2", "3", "1", "4"), "4"),
]
ROWS = [[card.question, *card.choices] for card in CLEAN]
SCHOOL = """id;question;r1;r2;r3;r4;br
1;Où siège le Conseil fédéral ?;Zurich;Berne;Genève;Bâle;r2
2;If x = 2, what is 2x?;2;3;1;4;R4
"""
GIFT = r"""// An export
$CATEGORY: $course$/top

::Q1\: capital::[html]<p>Où siège le Conseil fédéral&nbsp;?</p>{
  ~<p>Zurich</p>#No\: too big
  =<p>Berne</p>

  ~%-25%Genève
  ~Bâle
  ####Since 1848.
}
If x \= 2, what is 2x? {~2 ~3 ~1 ~%100%4}
"""
AIKEN = """Où siège le
Conseil fédéral ?
A. Zurich
B. Berne
C. Genève
D. Bâle
ANSWER: B
If x = 2, what is 2x?

a) 2
b) 3
c) 1
d) 4
Answer : d
"""


def xml(*questions):
    return '<?xml version="1.0"?>\n<quiz>\n<!-- <question> -->\n' + "\n".join(questions) + "</quiz>"


def xml_question(kind, text, answers=()):
    body = "".join(f'<answer fraction="{n}"><text>{each}</text></answer>' for each, n in answers)
    asked = f'<questiontext format="html"><text><![CDATA[<p>{text}</p>]]></text></questiontext>'
    return f'<question type="{kind}">{asked}{body}</question>'


MOODLE = xml(
    '<question type="category"><category><text>top</text></category></question>',
    *(
        xml_question("multichoice", c.question, [(x, 100 * (x == c.answer)) for x in c.choices])
        for c in CLEAN
    ),
)
SCHOOL_JSON = json.dumps(
    [
        dict(zip(("id", "question", "r1", "r2", "r3", "r4", "br"), (n, *row, br), strict=True))
        for n, (row, br) in enumerate(zip(ROWS, ("r2", "r4"), strict=True))
    ]
)


def read(text):
    return read_questions(text.encode(), "file")


@pytest.mark.parametrize(
    "data",
    [
        *(text.encode() for text in (SCHOOL, SCHOOL_JSON, GIFT, AIKEN, MOODLE)),
        SCHOOL.encode("cp1252"),
        SCHOOL.partition("\n")[2].encode(),
        GIFT.replace("\n", "\r\n").encode("utf-16"),
        SCHOOL.replace("r2\n", "2\n").replace("R4", "4").encode(),
        SCHOOL.replace("r2\n", "berne\n").replace("R4", "4").encode(),
        SCHOOL.replace("r2\n", "Réponse 2\n").replace("R4", "option D").encode(),
        SCHOOL.replace("id;question", "Question #;Question text").encode(),
        AIKEN.replace("ANSWER: B", "Bonne réponse : B").replace("a) ", "(a) ").encode(),
        AIKEN.replace("ANSWER: B", "Correcta: B").replace(". ", " - ").encode(),
        workbook(
            [
                Sheet(
                    "Test",
                    ["Pregunta", "A", "B", "C", "D", "Respuesta correcta"],
                    [[*ROWS[0], "B"], [*ROWS[1], "d"]],
                )
            ]
        ),
    ],
    ids=range(15),
)
def test_every_format_gives_the_same_questions(data):
    assert read_questions(data, "file") == (CLEAN, [])


def test_a_sheet_may_list_the_right_answer_and_then_the_wrong_ones():
    found = read("Question,Bonne réponse,Mauvaise réponse 1,Mauvaise réponse 2\n1+1?,2,1,3")

    assert found.questions == [Question("1+1?", ("2", "1", "3"), "2")]


def test_a_question_about_a_sum_is_no_total_and_a_total_is_pointed_out():
    questions, [remark] = read("question;r1;r2;br\nSomme de 2 et 3 ?;5;6;1\nTotal;1")

    assert questions == [Question("Somme de 2 et 3 ?", ("5", "6"), "5")]
    assert remark.row == 3


def test_a_table_whose_cells_look_like_gift_is_still_a_table():
    found = read("question,r1,r2,br\nWhat is {=a ~b}?,GIFT,Aiken,r1")

    assert found.questions[0].answer == "GIFT"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Snow is white.{T}", Question("Snow is white.", ("True", "False"), "True")),
        ("Snow is red. {FALSE#no#yes}", Question("Snow is red.", ("True", "False"), "False")),
        ("Bern is {~not =in} Europe.", Question("Bern is _____ Europe.", ("not", "in"), "in")),
        ("Solve{\n=x = 1\n~x = 2\n}", Question("Solve", ("x = 1", "x = 2"), "x = 1")),
        (r"A set?{=\{1\} ~\#1 ~a\\b}", Question("A set?", ("{1}", "#1", "a\\b"), "{1}")),
        ("Bold tag?{=<b> ~<i>}", Question("Bold tag?", ("<b>", "<i>"), "<b>")),
        ("// a note\n[html]Hm?{=a ~%50%b}", Question("Hm?", ("a", "b"), "a")),
    ],
)
def test_gift(text, expected):
    assert read(text).questions == [expected]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (SCHOOL + "3;Both?;a;b;c;d;r1,r2", 4, "more than one right answer"),
        (SCHOOL + "3;None?;a;b;c;d;", 4, "no right answer"),
        (SCHOOL + "3;Empty?;a;b;c;;r4", 4, "“r4”, is none of its answers"),
        (SCHOOL + "3;Which?;2;1;5;6;2", 4, "place or its text"),
        (SCHOOL + ";;a;b;c;d;r1", 4, "no question"),
        (SCHOOL + f"3;{'x' * 1001};a;b;c;d;r1", 4, "longer than 1000"),
        (GIFT + "\nBoth? {=a =b ~c}", 14, "more than one right answer"),
        (GIFT + "\nBoth? {\n=a =b\n~c\n}", 14, "more than one right answer"),
        (GIFT + "\nHalves? {~%50%a ~%50%b ~c}", 14, "more than one right answer"),
        (GIFT + "\nNone? {~a ~b}", 14, "no right answer"),
        (GIFT + "\nDiscuss. {}", 14, "essay"),
        (GIFT + "\nPi? {#3.14:0.01}", 14, "numerical"),
        (GIFT + "\nPair. {=a -> 1 =b -> 2}", 14, "match pairs"),
        (GIFT + "\nWho? {=Grant =Ulysses Grant}", 14, "short answer"),
        ("Open? {=a ~b\n\n" + GIFT, 1, "no closing brace"),
        (AIKEN + "Both?\nA. x\nB. y\nANSWER: A, B", 15, "more than one right answer"),
        (AIKEN + "Which?\nA. x\nB. y\nANSWER: E", 15, "no right answer"),
        ("None?\nA. x\nB. y\n" + AIKEN, 1, "no right answer"),
        (MOODLE.replace("</quiz>", "\n" + xml_question("essay", "Why?") + "</quiz>"), 7, "essay"),
        (
            MOODLE.replace("</quiz>", xml_question("truefalse", '<img src="x">') + "</quiz>"),
            6,
            "picture",
        ),
    ],
    ids=range(20),
)
def test_a_question_that_cannot_be_used_is_named_with_its_line_and_the_rest_are_read(
    text, line, cause
):
    questions, [remark] = read(text)

    assert (questions, remark.row) == (CLEAN, line)
    assert cause in remark.cause


@pytest.mark.parametrize("header", ["id,r1,r2,r3,r4,br\n", ""])
def test_ids_are_not_taken_for_missing_questions(header):
    with pytest.raises(FileError, match="question"):
        read(f"{header}1,a,b,c,d,r1\n2,a,b,c,d,r2\n3,a,b,c,d,r3")


@pytest.mark.parametrize(
    "text",
    [
        "question,a,b,c,correct\nOne?,x,y,z,0\nTwo?,x,y,z,2",
        json.dumps([{"question": "One?", "choices": list("xyz"), "answer": n} for n in (1, 2)]),
    ],
)
def test_answers_counted_from_zero_are_not_guessed_at(text):
    with pytest.raises(FileError, match="counted from 0"):
        read(text)


def test_too_many_questions_are_refused():
    with pytest.raises(FileError, match="more than 5000"):
        read("Yes?{T}\n\n" * 5001)


def test_an_editions_file_reads_back_and_gives_its_questions():
    edition = standard.edition("es")
    written = edition_file.written(edition)

    assert edition_file.read(written, "file") == edition
    assert read_questions(written, "file").questions == list(edition.questions)
    with pytest.raises(FileError, match=r"board.sides\[0\].modules\[0\].price"):
        edition_file.read(written.replace(b'"price": 500', b'"price": 75'), "file")


def test_the_command_prints_json_that_it_can_read_again(tmp_path):
    path, out, errors = tmp_path / "questions", StringIO(), StringIO()
    path.write_text(GIFT + "\nDiscuss. {}", "utf-8")

    call_command("read_questions", path, stdout=out, stderr=errors)

    assert json.loads(out.getvalue())[1] == {
        "question": "If x = 2, what is 2x?",
        "choices": ["2", "3", "1", "4"],
        "answer": "4",
    }
    assert "row 14: “Discuss.”" in errors.getvalue()
    assert read(out.getvalue()).questions == CLEAN
    path.write_text("::One:: Discuss. {}")
    with pytest.raises(CommandError, match="no question in it can be used"):
        call_command("read_questions", path)


@pytest.mark.slow
@settings(max_examples=300, deadline=None, derandomize=True)
@given(
    st.sampled_from([SCHOOL, SCHOOL_JSON, GIFT, AIKEN, MOODLE]),
    st.integers(0, 300),
    st.integers(0, 40),
    st.text('{}[]=~#:%\\<>"\n;,rA.1 \0', max_size=8),
)
def test_a_damaged_file_gives_fit_questions_or_a_message(text, start, length, junk):
    with suppress(FileError):
        found = read(text[:start] + junk + text[start + length :])
        assert all(card.answer in card.choices for card in found.questions)
        assert "\\u0000" not in json.dumps([card.question for card in found.questions])


@pytest.mark.parametrize(
    ("typed", "expected"),
    [("la TRAMA", True), ("trame", False), ("tramo", False), ("marco", True), ("tarma", False)],
)
def test_only_a_right_answer_needs_no_reader(typed, expected):
    card = Question("?", ("Trama", "Tramo"), "Trama", also=("Marco",))

    assert is_match(typed, card) is expected


def test_another_term_of_the_deck_is_never_right_at_once():
    wife, cuffs = (Question("?", (t, "Otro"), t, from_term=True) for t in ("Esposa", "Esposas"))

    assert is_match("esposas", wife)
    assert not is_match("esposas", wife, [wife, cuffs])
