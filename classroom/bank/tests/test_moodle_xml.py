import pytest

from classroom.bank.tests.reading import PNG, only, quiz, read, said, xml_question

AB = (("a", 100), ("b", 0))
PAIRS = "".join(
    f"<subquestion><text>{prompt}</text><answer><text>{match}</text></answer></subquestion>"
    for prompt, match in (("a", 1), ("b", 2), ("", 3))
)
PI = '<answer fraction="100"><text>3.14</text><tolerance>0.01</tolerance></answer>'


@pytest.mark.parametrize(
    ("kind", "answers", "more", "expected"),
    [
        ("multichoice", AB, "", ("choice", ["a"], ["b"])),
        ("multichoice", AB, "<single>false</single>", ("several", ["a"], ["b"])),
        ("multichoice", (("a", 50), ("b", 50), ("c", -100)), "", ("several", ["a", "b"], ["c"])),
        ("multichoiceset", (("a", 100), ("b", 100)), "", ("several", ["a", "b"], [])),
        ("truefalse", (("false", 100), ("true", 0)), "", ("choice", ["False"], ["True"])),
        ("shortanswer", (("a &lt; b", 100), ("*", 0)), "", ("text", ["a < b"], [])),
        ("numerical", (("*", 0),), PI, ("number", ["3.14"], [], 0.01)),
        ("matching", (), PAIRS, ("matching", [["a", "1"], ["b", "2"]], ["3"])),
        ("ordering", (("c", 1), ("a", 2), ("b", 3)), "", ("ordering", ["c", "a", "b"], [])),
        ("essay", (("", 0),), "", ("open", [], [])),
    ],
)
def test_each_type(kind, answers, more, expected):
    kind, _text, *key = said(only(quiz(xml_question(kind, "Q?", *answers, more=more))))

    assert (kind, *key) == expected


@pytest.mark.parametrize(
    ("setting", "shuffles"),
    [("0", False), ("false", False), ("1", True), ("true", True), ("", True)],
)
def test_shuffleanswers_holds(setting, shuffles):
    more = setting and f"<shuffleanswers>{setting}</shuffleanswers>"

    assert only(quiz(xml_question("multichoice", "Q?", *AB, more=more))).shuffle is shuffles


@pytest.mark.parametrize(
    ("text", "more", "markup"),
    [
        (
            '<IMG\nalt="A leaf" SRC="@@PLUGINFILE@@/a%20b.png?time=1">Q?'
            f'<file name="a b.png" path="/" encoding="base64">{PNG}</file>',
            "",
            "html",
        ),
        (f'Q? <img src="data:image/png;base64,{PNG}">', "", "html"),
        (
            f'Q? ![](@@PLUGINFILE@@/x/a.png)<file name="a.png" path="/x/">{PNG}</file>',
            "",
            "markdown",
        ),
        ("Q?", f"<image>a.png</image><image_base64>{PNG}</image_base64>", "html"),
    ],
    ids=range(4),
)
def test_a_picture_comes_with_its_question(text, more, markup):
    found = read(quiz(xml_question("multichoice", text, *AB, more=more, markup=markup)))

    [entry] = found.entries
    assert (entry.content.text, entry.content.picture.width, found.remarks) == ("Q?", 300, [])
    assert found.pictures[entry.digest].key == entry.content.picture.key
    assert entry.content.picture.description == "A leaf" * ("A leaf" in text)


@pytest.mark.parametrize(
    ("text", "more", "cause"),
    [
        ('Q? <img src="@@PLUGINFILE@@/a.png">', "", "“a.png”, is not in the file"),
        ('Q? <img src="https://example.invalid/a.png">', "", "is not in the file"),
        ("Q?", "<image>a.png</image>", "“a.png”, is not in the file"),
        ("Q?", "<image>a.png</image><image_base64>AAAA</image_base64>", "cannot be read"),
        ("Q?", "<image>a.png</image><image_base64>é</image_base64>", "cannot be read"),
        (f'Q? <img src="data:image/png;base64,{PNG}"><img src="b.png">', "", "several pictures"),
    ],
    ids=range(6),
)
def test_a_question_that_lacks_a_picture_is_flagged(text, more, cause):
    found = read(quiz(xml_question("multichoice", text, *AB, more=more)))

    [entry], [remark] = found.entries, found.remarks
    assert cause in entry.lack
    assert (remark.row, remark.cause) == (3, f"“Q?”: {entry.lack}")


def test_html_that_is_written_as_elements_keeps_its_picture():
    asked = '<questiontext><text><p><b>Q</b>? <img src="a.png"/></p></text></questiontext>'

    [entry] = read(quiz(f'<question type="essay">{asked}</question>')).entries

    assert (entry.content.text, bool(entry.lack)) == ("**Q**?", True)


def test_another_type_is_named_and_the_rest_keep_their_category():
    category = (
        '<question type="category"><category><text>$course$/top/Cells</text></category></question>'
    )

    found = read(quiz(category, xml_question("calculated", "{a}?"), xml_question("essay", "Why?")))

    assert [entry.topic for entry in found.entries] == ["Cells"]
    assert [(each.row, "“calculated”" in each.cause) for each in found.remarks] == [(4, True)]
