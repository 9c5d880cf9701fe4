import pytest

from documents.errors import FileError
from documents.markup import plain_text
from documents.structured import load_json, load_xml


def test_json_forgives_comments_and_last_commas_but_not_inside_text():
    text = '[ // terms\n {"a": "x, ] // y", /* note */ "b": [1,],},\n]'
    assert load_json(text, "f") == [{"a": "x, ] // y", "b": [1]}]


def test_a_key_given_twice_would_lose_a_value():
    with pytest.raises(FileError, match="two values for “a”"):
        load_json('{"a": 1, "a": 2}', "f")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>', "entities"),
        ("<a>" * 41 + "</a>" * 41, "nested"),
        ("<a>\n<b></a>", "row 2: the XML is broken"),
    ],
)
def test_bad_xml_says_why(text, cause):
    with pytest.raises(FileError, match=cause):
        load_xml(text, "f")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_xml_saved_in_another_encoding_than_it_declares(encoding):
    data = '<?xml version="1.0" encoding="UTF-8"?><a>El año de la canción</a>'.encode(encoding)
    assert load_xml(data, "f").text == "El año de la canción"


def test_xml_in_the_older_encoding_that_it_declares():
    data = '<?xml version="1.0" encoding="windows-1254"?><a>Ayşe</a>'.encode("cp1254")
    assert load_xml(data, "f").text == "Ayşe"


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("<p>One&nbsp;<b>two</b></p><p>three<br>four</p>", "One two\nthree\nfour"),
        ("<ul><li>a</li><li>b</li></ul>", "• a\n• b"),
        ("2<sup>8</sup> H<sub>2</sub>O e<sup>x</sup>", "2⁸ H₂O e^x"),
        ("vector<int> if a < b &amp; c", "vector<int> if a < b & c"),
        ("<style>p {}</style><script>go()</script>text", "text"),
    ],
)
def test_html_becomes_its_words(html, text):
    assert plain_text(html) == text
