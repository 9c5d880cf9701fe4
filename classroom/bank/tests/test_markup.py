import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from classroom.bank.content import markup


@pytest.mark.parametrize(
    "text",
    [
        *("$5 and $10", "From $5-$10", "5 $ et 10 $", "5$ or 10$", "> 5", "- 3", "1. Yes", "_____"),
        *("# of hosts", "vector<int> & <b>", "<script>alert(1)</script>", "a_b_c", "2 * 3 * 4"),
        *("[x](javascript:alert(1))", "The _____ sends _____ bits"),
    ],
)
def test_text_stays_text(text):
    assert "<" not in markup.html(text)
    assert markup.plain(text) == markup.escaped(text) == text


def test_marks_maths_and_code_are_drawn():
    source = "Is **this** $a<b^2$?\n\n```python\nif x:\n    print('<')\n```\n$$\\frac{1}{2}$$"

    html = markup.html(source)

    assert "<strong>this</strong>" in html
    assert "<mo>&lt;</mo><msup><mi>b</mi><mn>2</mn></msup>" in html
    assert '<span class="code-k">if</span>' in html
    assert '<math display="block">' in html
    assert markup.plain(source) == "Is this $a<b^2$?\nif x:\n    print('<')\n$$\\frac{1}{2}$$"


def test_lists_and_tables_read_as_plain_text():
    source = "1. one\n2. two\n\n|a|b|\n|-:|-|\n|1|2|\n\n- end"

    assert markup.plain(source) == "1. one\n2. two\na | b\n1 | 2\n• end"


@pytest.mark.parametrize(
    "source",
    [
        r"$\text{<img src=x onerror=alert(1)>}$",
        r"$\text{&lt;script&gt;}$",
        r"$\href{javascript:alert(1)}{x}$",
        r"$\style{position:fixed}{x}\class{toast}{y}$",
        "![x](http://example.org/x.png)",
        '```"onclick="x\ncode\n```',
        "|a|\n|-:|\n|1|",
        r"$\def\a{\b\b\b\b}\def\b{\a\a\a\a}\a$",
        r"$\frac{$ $\left($ $\unicode{xD800}$ $\begin{matrix}$",
        "$" + "{" * 490 + "x" + "}" * 490 + "$",
        ">" * 3990 + "\nx",
        "|a" * 400 + "\n" + "|-" * 400 + "\nx" * 1000,
        "[" * 4000,
        "*a " * 1300,
    ],
    ids=lambda source: source[:30],
)
def test_odd_input_gives_only_harmless_markup(source):
    html = markup.html(source)

    assert not re.search(r"<(img|script)|<[^>]* (on\w+|style|src)=|<m[^>]*(href|class)", html)
    assert len(html.encode()) < 10 * len(source) + 300


@settings(max_examples=150)
@given(st.text("ab1 \n\\`*_[]()$<>&;~|+-.#!=:", max_size=16))
def test_any_plain_text_can_be_escaped(text):
    assert markup.plain(markup.escaped(text)).split() == text.split()
