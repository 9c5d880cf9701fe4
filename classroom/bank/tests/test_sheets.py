import io

import openpyxl
import pytest

from classroom.bank.tests.reading import only, read, said
from documents.tabular import AmbiguousColumns
from documents.tests.files import delimited, xlsx

KAHOOT = [
    ["", "Quiz template"],
    ["", "Each question needs two answers, a time limit and the correct answers."],
    [
        *("", "Question - max 120 characters"),
        *(f"Answer {n} - max 75 characters" for n in range(1, 5)),
        *("Time limit (sec) – 5, 10, 20 or 30 secs", "Correct answer(s) - choose at least one"),
    ],
]
BLOOKET = [
    ["Blooket\nImport Template"],
    [
        *("Question #", "Question Text", "Answer 1", "Answer 2", "Answer 3\n(Optional)"),
        *("Answer 4\n(Optional)", "Time Limit (sec)\n(Max: 300 seconds)"),
        "Correct Answer(s)\n(Only include Answer #)",
    ],
]
QUIZIZZ = [
    [
        *("Question Text", "Question Type", *(f"Option {n}" for n in range(1, 6))),
        *("Correct Answer", "Time in seconds", "Image Link", "Answer explanation"),
    ],
    ["Text of the question\n\n(required)", "Question Type\n\n(default is Multiple Choice)"],
]
SAVINGS = [delimited, lambda rows: delimited(rows, ";"), lambda rows: xlsx({"Sheet1": rows})]


def all_said(file):
    found = read(file)
    return [said(entry.content) for entry in found.entries], [each.row for each in found.remarks]


@pytest.mark.parametrize("save", SAVINGS)
@pytest.mark.parametrize("template", [KAHOOT, BLOOKET])
def test_kahoots_and_blookets_templates(template, save):
    rows = [
        [1, "1 + 1?", 2, 1, "", "", 20, 1],
        [2, "Even?", 1, 2, 3, 4, 20, "2, 4"],
        [3, "Odd?", 1, 2, 3, 1.3, 20, 1.3],
        [4],
        [5, "", "", "", "", "", 20],
    ]

    assert all_said(save(template + rows)) == (
        [
            ("choice", "1 + 1?", ["2"], ["1"]),
            ("several", "Even?", ["2", "4"], ["1", "3"]),
            ("several", "Odd?", ["1", "3"], ["2", "1.3"]),
        ],
        [],
    )


def test_a_templates_numbers_are_never_taken_for_its_questions():
    with pytest.raises(AmbiguousColumns, match="question"):
        read("Question #,Answer 1,Answer 2,Correct\n1,a,b,1")


@pytest.mark.parametrize("key", ["3.0", "3.00E+00", "３"])
def test_a_key_as_a_spreadsheet_may_write_it(key):
    header = "Question #,Question Text,Answer 1,Answer 2,Answer 3（Optional）,Correct"
    file = f"{header}\n1.0,Q?,a,b,c,{key}"

    assert said(only(file)) == ("choice", "Q?", ["c"], ["a", "b"])


def test_kahoots_report_gives_each_question_once_and_no_player():
    header = ["Question Number", "Question", "Answer 1", "Answer 2", "Answer 3", "Correct Answers"]
    header += ["Time Allotted to Answer (seconds)", "Player", "Answer", "Correct", "Incorrect"]
    asked = [
        ["1 Quiz", "<b>Red</b> planet?", "Mars", "Venus", "", "Mars", 20],
        ["2 Quiz", "Cities?", "Paris, Texas", "Nile", "Rome", "Paris, Texas, Rome", 20],
    ]
    rows = [[*row, player, "Mars", 1, 0] for row in asked for player in ("Ana", "Bea")]

    assert all_said(xlsx({"Overview": [["Played on", "Monday"]], "Raw": [header, *rows]})) == (
        [
            ("choice", "Red planet?", ["Mars"], ["Venus"]),
            ("several", "Cities?", ["Paris, Texas", "Rome"], ["Nile"]),
        ],
        [],
    )


@pytest.mark.parametrize("save", SAVINGS)
def test_quizizzs_template(save):
    rows = [
        ["1 + 1?", "Multiple Choice", 2, 1, "", "", "", 1, 30, "", "Count."],
        ["Even?", "Checkbox", 1, 2, 4, "", "", "2,3", 30],
        ["A moon?", "Fill-in-the-Blank", "Io", "Titan"],
        ["Why?", "Open-Ended"],
        ["Tea?", "Poll", "Yes", "No"],
        ["A cat", "Draw"],
        ["Whose?", "", "Mine", "Yours", "", "", "", 2, 30, "https://example.invalid/a.png"],
    ]

    found = read(save(QUIZIZZ + rows))

    assert [said(entry.content) for entry in found.entries] == [
        ("choice", "1 + 1?", ["2"], ["1"]),
        ("several", "Even?", ["2", "4"], ["1"]),
        ("text", "A moon?", ["Io", "Titan"], []),
        ("open", "Why?", [], []),
        ("opinion", "Tea?", [], ["Yes", "No"]),
        ("choice", "Whose?", ["Yours"], ["Mine"]),
    ]
    assert found.entries[0].content.explanation == "Count."
    drawing, picture = (remark.cause for remark in found.remarks)
    assert "“Draw”" in drawing
    assert "is not in the file" in picture


@pytest.mark.parametrize("save", SAVINGS)
@pytest.mark.parametrize("headed", [1, 4])
def test_wooclaps_export(save, headed):
    rows = [
        ["Type", "Title", "Correct", *["Choice"] * headed],
        ["MCQ", "1 + 1?", 1, 2, 1],
        ["MCQ", "Tenth?", 10, *"abcdefghij"],
        ["Poll", "Tea?", "", "Yes", "No"],
        ["GuessNumber", "Freezing?", 0],
        ["OpenQuestion", "Why?"],
        ["OpenQuestion", "Capital?", "Lima"],
        ["Sorting", "Order", "", "b", "a"],
        ["Matching", "Pair", "", "a --- 1", "b --- 2"],
        ["FillInTheBlanks", "Fill", "", "It is [cold] today."],
        ["Rating", "Rate", "", "The pace"],
    ]

    assert all_said(save(rows)) == (
        [
            ("choice", "1 + 1?", ["2"], ["1"]),
            ("choice", "Tenth?", ["j"], list("abcdefghi")),
            ("opinion", "Tea?", [], ["Yes", "No"]),
            ("number", "Freezing?", ["0"], [], 0),
            ("open", "Why?", [], []),
            ("text", "Capital?", ["Lima"], []),
            ("ordering", "Order", ["b", "a"], []),
            ("matching", "Pair", [["a", "1"], ["b", "2"]], []),
            ("text", "Fill\nIt is _____ today.", ["cold"], []),
            ("opinion", "Rate\nThe pace", [], list("12345")),
        ],
        [],
    )


def test_answers_are_as_the_spreadsheet_shows_them():
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Question", "Answer 1", "Answer 2", "Correct"])
    book.active.append(["Nitrogen?", 0.78, 1 / 3, 1])
    book.active["B2"].number_format, book.active["C2"].number_format = "0%", "# ?/?"
    book.save(file)

    assert said(only(file.getvalue())) == ("choice", "Nitrogen?", ["78%"], ["1/3"])


def test_a_right_answer_listed_apart_is_not_always_first_among_choices_that_stay_in_order():
    rows = [[f"Question {n}?", "yes", "no", "None of the above"] for n in range(10)]

    found = read(delimited([["Question", "Correct", "Wrong 1", "Wrong 2"], *rows]))

    assert {entry.content.options.index("yes") for entry in found.entries} == {0, 1}
