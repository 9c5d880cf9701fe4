import pytest

from classroom.bank.content import markup
from classroom.bank.files.markdown import markdown_of
from classroom.bank.files.texts import Markup, marked


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<p>Who wrote <i>It</i>&nbsp;?</p><p><br></p>", "Who wrote *It* ?"),
        ("<p>One\ntwo<br> three</p><p>four</p>", "One two\nthree\n\nfour"),
        ("<b>bold </b>and <u>underlined</u>", "**bold** and **underlined**"),
        ("<b>Note:</b>glued", "Note:glued"),
        ("<strong>a<br>b</strong>", "**a**\n**b**"),
        ("2<sup>8</sup> and H<sub>2</sub>O", "2⁸ and H₂O"),
        (r"<p>\(a_1 &lt; b_2\), \[x*y\] and $$z$$</p>", "$a_1 < b_2$, $$x*y$$ and $$z$$"),
        (r"If \(a<b\) and \(c>d\)", "If $a<b$ and $c>d$"),
        ("<i>echo</i> $a.$b;", r"*echo* \$a.\$b;"),
        ("<b>Fill</b> _____ in a_b, 2 * 3 [x]", "**Fill** _____ in a_b, 2 * 3 [x]"),
        ("<b>Why</b> a*b*c?", r"**Why** a\*b\*c?"),
        ("<code>a*b*c &lt;p&gt;</code> of vector<int>", "`a*b*c <p>` of vector<int>"),
        (
            '<pre class="language-python"><code>if a:\n    b("```")</code></pre>',
            '````python\nif a:\n    b("```")\n````',
        ),
        ("<code>a<br>b</code>", "```\na\nb\n```"),
        ("if a:<br>&nbsp; b", "if a:\n&nbsp;&nbsp;b"),
        ("Pick<ul><li>a<li>b</ul>", "Pick\n\n- a\n- b"),
        ('<ol type="I"><li>a</li><li>b</li></ol>', "I) a\nII) b"),
        ("<table><tr><td>a|b</td></tr><tr><td>1</td></tr></table>", "| a\\|b |\n| --- |\n| 1 |"),
        ('<a href="https://example.org/a (b)">it</a>', "[it](https://example.org/a%20%28b%29)"),
        ('<a href="javascript:go()" onclick="go()">it</a><script>go()</script>', "it"),
        ("<!--[if mso]>x<![endif]--><style>p{}</style><h2>Big</h2><o:p></o:p>", "Big"),
        ("&lt;script&gt;go()&lt;/script&gt;", "<script>go()</script>"),
    ],
)
def test_html_becomes_markdown(html, expected):
    source = markdown_of(marked(html, Markup.HTML))

    assert source == expected
    assert "<script" not in markup.html(source)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("**a** `<b>` $x_1 * y_1$", "**a** `<b>` $x_1 * y_1$"),
        ("a <sup>2</sup> <script>go()</script>", "a ²"),
        ("# Title\n\n```c\nint  a;\n```", "Title\n\n```c\nint  a;\n```"),
        ("> 5", "> 5"),
    ],
)
def test_moodles_markdown_may_hold_html(source, expected):
    assert markdown_of(marked(source, Markup.MARKDOWN)) == expected


@pytest.mark.parametrize(
    "text", ["a*b*c", "__init__", "<b>x</b>", "$5 or $6", "$A$1", "1. a\n2. b"]
)
def test_plain_text_stays_as_it_is(text):
    assert markup.plain(markdown_of(text)) == text
    assert "<math" not in markup.html(markdown_of(text))
