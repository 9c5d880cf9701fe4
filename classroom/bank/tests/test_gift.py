from decimal import Decimal

import pytest

from classroom.bank.content.shuffling import choices_refer
from classroom.bank.tests.reading import only, read, said
from documents.errors import FileError

GOOD = "Fine? {=yes ~no}\n\n"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("::T::Q? {=a ~b#no ~c}", ("choice", "Q?", ["a"], ["b", "c"])),
        ("Q? {\n ~a\n ~=b\n ~c}", ("choice", "Q?", ["b"], ["a", "c"])),
        ("It is {~a~=b}.", ("choice", "It is _____.", ["b"], ["a"])),
        ("Q? {\n~ = b\n~a\n}", ("choice", "Q?", ["b"], ["a"])),
        ("Equal? {\n~=\n===\n~!=\n}", ("choice", "Equal?", ["=="], ["=", "!="])),
        ("Sum? {\n==SUM(A1)\n~=ADD(A1)\n}", ("choice", "Sum?", ["=SUM(A1)"], ["=ADD(A1)"])),
        ("Either? {=a =b ~c}", ("choice", "Either?", ["a", "b"], ["c"])),
        ("Q? {~%50%a ~%50%b ~%-100%c}", ("several", "Q?", ["a", "b"], ["c"])),
        ("Q? {~%33.33333%a ~%66,66667%b ~c}", ("several", "Q?", ["a", "b"], ["c"])),
        ("Snow is red. {F}", ("choice", "Snow is red.", ["False"], ["True"])),
        ("La nieve es blanca. {VERDADERO}", ("choice", "La nieve es blanca.", ["True"], ["False"])),
        ("Who? {=Grant =%100%U. Grant# =%0%Lee}", ("text", "Who?", ["Grant", "U. Grant"], ["Lee"])),
        ("::1::In words, 1? {One}", ("text", "In words, 1?", ["One"], [])),
        ("Be? {=am=are}", ("text", "Be?", ["am", "are"], [])),
        ("A\xa0b? {=c}", ("text", "A b?", ["c"], [])),
        ("Member? {=p->x}", ("text", "Member?", ["p->x"], [])),
        ("Year? {#1822}", ("number", "Year?", ["1822"], [], 0)),
        ("Pi? {#3,14:0.01#good}", ("number", "Pi?", ["3.14"], [], 0.01)),
        ("Q? {#-5..-1}", ("number", "Q?", ["-3"], [], 2)),
        ("Q? {#\n=%0%5:0#no\n=%100%9:1#yes\n~#other}", ("number", "Q?", ["9"], [], 1)),
        ("Root of 4? {#=2 =-2}", ("text", "Root of 4?", ["2", "-2"], [])),
        ("Pair. {=a -> 1 =b->2 = -> 3}", ("matching", "Pair.", [["a", "1"], ["b", "2"]], ["3"])),
        ("Order. {>3 ALL VERTICAL\nc\na\nb\n}", ("ordering", "Order.", ["c", "a", "b"], [])),
        ("Discuss. {}", ("open", "Discuss.", [], [])),
        (r"\{1\}\: \~\=\#? {=a\\b ~c\nd}", ("choice", "{1}: ~=#?", ["a\\b"], ["c\nd"])),
        ("::Title::\n\nQ? {=a ~b}", ("choice", "Q?", ["a"], ["b"])),
        ("f() { go(); }\nWhat? {=a ~b}", ("choice", "f() { go(); }\nWhat?", ["a"], ["b"])),
        (
            r"Is \(x^{2} \neq 1\)? {=\(\frac{1}{2}=y\) ~b}",
            ("choice", r"Is $x^{2} \neq 1$?", [r"$\frac{1}{2}=y$"], ["b"]),
        ),
        ('Q? {=<span style="color:red">l&#39;a</span> ~b}', ("choice", "Q?", ["l'a"], ["b"])),
        ("Who wrote <i>It</i>? {=a ~<b>b</b>}", ("choice", "Who wrote It?", ["a"], ["b"])),
        ("Bold? {=<b> ~<i></i>}", ("choice", "Bold?", ["<b>"], ["<i></i>"])),
        ("[markdown]**Q**? {=`a` ~[plain]*b*}", ("choice", "Q?", ["a"], ["*b*"])),
        ("**Q**? {=`a` ~b}", ("choice", "**Q**?", ["`a`"], ["b"])),
    ],
)
def test_each_way_to_write_a_question(text, expected):
    assert said(only(text)) == expected


def test_a_choice_keeps_the_share_that_it_earns():
    choices = only("Q? {=a ~%25%b ~%-50%c}").choices

    assert [choice.share for choice in choices] == [None, Decimal("0.25"), None]


@pytest.mark.parametrize(
    ("text", "explanation"),
    [
        ("Q? {=a ~b ####Since <b>1848</b>.}", "Since **1848**."),
        ("Q? {=a#Because. ~b}", "Because."),
        ("Q? {=a#Yes. ~b#No. ####See p. 3}", "See p. 3\n\na: Yes.\n\nb: No."),
        ("Q? {T#Think again.#Good.}", "False: Think again.\n\nTrue: Good."),
        ('Q? {=a ~b ####<p><img src\\="@@PLUGINFILE@@/map.png"></p>}', ""),
    ],
)
def test_feedback_is_the_explanation(text, explanation):
    assert only(text).explanation == explanation


def test_categories_are_topics():
    paths = ["$course$/top/Default for Bio", "$course$/top/Por defecto en Bio/Cells/Easy", "I//O"]

    found = read("".join(f"$CATEGORY: {path}\n{GOOD}" for path in paths))

    assert [entry.topic for entry in found.entries] == ["", "Cells / Easy", "I/O"]


@pytest.mark.parametrize(
    ("text", "right", "cause"),
    [
        ("Above F? {\n~F\n=F#\n~G\n}", ["F#"], "became the same text"),
        ("Older? {=C ~C# ~Java}", ["C"], "became the same text"),
        ("By Microsoft? {=C# ~Java}", ["C"], "“C#” is cut short"),
        ("By Microsoft? {=C#}", ["C"], "“C#” is cut short"),
        ("Q? {=a ~b ~#fff}", ["a"], "“#fff” is cut short"),
        ("Law? {=E=mc2 ~none}", ["E", "mc2"], "each = starts another"),
        ("Solve. {=x=1}", ["x", "1"], "each = starts another"),
        ("Who? {=Ann =%50%Anne}", ["Ann"], "partly right"),
        ("Who? {=*Ann*}", ["Ann"], "does not stand for any text"),
        ("Q? {#=2:0.1 =-2:0.1}", ["2"], "only 2 is kept"),
    ],
)
def test_a_key_in_doubt_is_pointed_out(text, right, cause):
    found = read(GOOD + text)

    [remark] = found.remarks
    assert (said(found.entries[1].content)[2], remark.row) == (right, 3)
    assert cause in remark.cause


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Chord? {=F#m ~F}", "became the same text"),
        ("Directive? {=#include ~import}", "“#include” is cut short"),
        ("None? {~a ~b}", "no right answer"),
        ("Open? {=a ~b", "no closing brace"),
        ("Just a note.", "no answers"),
        ("A {=b ~c} and {=d ~e}.", "“cloze”"),
        ("A {1:SHORTANSWER:=b}.", "“cloze”"),
        ("Q? {#many}", "not a number"),
        ("Q? {#1,500}", "thousands or decimals"),
        ("Q? {#1e999}", "exponent"),
        ("Pair. {=a -> 1 =b}", "not a pair"),
        ("Pair. {=a -> 1 =a -> 2}", "twice"),
        ('Q? {=<img src="a.png"> ~b}', "its answers have pictures"),
        ('<audio src="a.mp3"></audio> Who? {=a ~b}', "a sound"),
        ("x" * 4001 + "{T}", "longer than 4000"),
        ("<b>" * 5000 + "x</b>{T}", "too deeply nested"),
        ("Q? {=a" + " ~b" * 3000 + "}", "more than 2000 answers"),
    ],
    ids=range(17),
)
def test_a_question_that_cannot_be_used_is_named_with_its_line(text, cause):
    found = read(f"{GOOD}{text}\n\n::Last::{GOOD}")

    [remark] = found.remarks
    assert (len(found.entries), remark.row) == (2, 3)
    assert cause in remark.cause


@pytest.mark.slow
def test_too_many_questions_are_refused_before_any_is_converted():
    with pytest.raises(FileError, match="more than 5000"):
        read("{T}\n\n" * 10_001)


@pytest.mark.parametrize(
    ("key", "right", "explanation"),
    [
        ("B", ["Rome"], ""),
        ("B. Rome", ["Rome"], ""),
        ("b) rome", ["Rome"], ""),
        ("B (see page 3)", ["Rome"], "see page 3"),
        ("B I think", ["Rome"], "I think"),
        ("B - a city on the Tiber", ["Rome"], "a city on the Tiber"),
        ("A town", ["A town"], ""),
        ("A, B", ["Oslo", "Rome"], ""),
        ("A and B: both are", ["Oslo", "Rome"], "both are"),
    ],
)
def test_aiken_allows_text_after_the_letter(key, right, explanation):
    content = only(f"Which?\nA. Oslo\nB. Rome\nC. A town\nANSWER: {key}")

    assert (said(content)[2], content.explanation) == (right, explanation)
    assert content.kind == ("several" if right[1:] else "choice")


@pytest.mark.parametrize("key", ["Berlin", "A. Rome", "E"])
def test_an_aiken_key_that_names_no_one_answer_is_not_guessed_at(key):
    with pytest.raises(FileError, match="no right answer"):
        read(f"Which?\nA. Oslo\nB. Rome\nANSWER: {key}")


def test_choices_that_name_each_other_keep_their_order():
    content = only("¿Cuáles?\na) El gato\nb) La ballena\nc) a y b\nANSWER: C")

    assert choices_refer(content)
    assert content.options == ["El gato", "La ballena", "a y b"]
